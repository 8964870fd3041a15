version: 1
situations:
  - setting: Two tenants of a shared flat are in the kitchen on the day that the rent is due.
    roles:
      - part: a tenant who has lost a job
        goal: Get the other to cover your share without saying why.
      - part: the tenant who pays the landlord
        goal: Collect the rent today. You plan to move out soon.
  - setting: Two gardeners meet at the fence between their allotments, a week before the village show.
    roles:
      - part: last year's winner
        goal: Find out what the other is entering. Your own marrows have rotted.
      - part: a newcomer
        goal: Borrow a ladder. Don't admit that your dog dug up the other's beds.
  - setting: A customer comes back to a bicycle shop to collect a repair.
    roles:
      - part: the mechanic
        goal: Win two more days. You cracked the frame and want to mend it in secret.
      - part: the customer
        goal: Take the bicycle now. You have promised to sell it tonight.
  - setting: Two cousins are clearing their late aunt's attic.
    roles:
      - part: the elder
        goal: Take the old violin home. You have learnt that it is valuable.
      - part: the younger
        goal: Keep the house from being sold. You have nowhere else to live.
  - setting: Two researchers talk in the corridor on the evening before a paper is due.
    roles:
      - part: a doctoral student
        goal: Delay the paper. You found a mistake of yours in the main table.
      - part: the supervisor
        goal: Send the paper tonight. Your funding depends on it, which you keep quiet.
  - setting: Two old friends have lunch a few days before one of them turns forty.
    roles:
      - part: the friend with the birthday
        goal: Get away for the weekend alone. You fear that nobody cares.
      - part: the other friend
        goal: Keep your friend in town on Saturday. A surprise party is planned.
  - setting: Two strangers are stuck at a small station after the last train has been cancelled.
    roles:
      - part: a traveller in a smart suit
        goal: Share a taxi and let the other pay. You have lost your wallet.
      - part: a traveller with a rucksack
        goal: Put off getting home. You dread the talk that awaits you there.
  - setting: The two owners of a bakery are cleaning up after closing time.
    roles:
      - part: the head baker
        goal: Hint that you want a long break. A hotel has offered you a job.
      - part: the partner who keeps the books
        goal: Get agreement to a second shop. You have already signed the lease.
  - setting: A choir's leader and a long-serving singer stay behind after a rehearsal.
    roles:
      - part: the leader
        goal: Give the solo to somebody else without hurting the singer.
      - part: the singer
        goal: Get out of the solo without admitting that your hearing is failing.
  - setting: A buyer looks over a second-hand camper van on the seller's drive.
    roles:
      - part: the seller
        goal: Close the sale today, before the rain shows that the roof leaks.
      - part: the buyer
        goal: Bring the price down. Hide that this van was once your father's and you must have it.
  - setting: Two neighbours meet on the stairs, one of them just back from a fortnight away.
    roles:
      - part: the neighbour who was away
        goal: Get your spare key back politely. You suspect that it was misused.
      - part: the neighbour who fed the cat
        goal: Keep the other talking. The cat got out and your son is fetching it.
  - setting: A coach and the team's captain sit on the bus to the season's last match.
    roles:
      - part: the coach
        goal: Learn whether the captain is fit. A scout is coming, which you mustn't reveal.
      - part: the captain
        goal: Play the whole match. Hide that your knee hurts.
  - setting: Two volunteers count the takings of a school fair.
    roles:
      - part: the treasurer
        goal: Find out gently why the cake stall's tin is short.
      - part: the volunteer who ran the cake stall
        goal: Protect a hungry child whom you let eat for nothing.
  - setting: A guide and a walker rest at a mountain hut as clouds gather.
    roles:
      - part: the guide
        goal: Turn back without alarming the walker. You have left the radio behind.
      - part: the walker
        goal: Reach the summit today. You mean to scatter a friend's ashes there.
  - setting: A translator and an author go over a novel's last chapter in a cafe.
    roles:
      - part: the translator
        goal: Get approval for an ending that you changed without asking.
      - part: the author
        goal: Seem confident, and find out whether the translator likes the book at all.
  - setting: Two nurses share a break near the end of a night shift.
    roles:
      - part: the senior nurse
        goal: Swap your holiday shift. You have an interview that nobody knows of.
      - part: the junior nurse
        goal: Ask the other to be your mentor for the next year. You are close to quitting.
