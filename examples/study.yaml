# Does an assistant that infers your goal help more than one that doesn't, and can people infer goals as well?
#
#   otherminds study examples/study.yaml --pilot 12          try it on simulated participants
#   otherminds study examples/study.yaml --participant P01   run one participant, in about 15 minutes
#   otherminds study examples/study.yaml --export results    write the tables
#
# docs/studies.md has every key.
version: 1
name: helping and watching

# This wording is only an example. Use what your ethics board has approved.
consent: |
  This study is about how people and computer assistants work out what someone wants. You will play and
  watch short games, and answer questions about them. It takes about 15 minutes.

  We keep your moves, your answers and how long they take, under a participant ID and not under your name.

  Taking part is up to you. You can stop at any time, without giving a reason, and have your data deleted.

instructions: |
  The games take place in a room with coloured blocks and four zones. In each game, one person wants all
  the blocks of one colour in one zone.

  Move with the arrow keys. Press space to pick up the block that you stand on, and again to put it down.
  Nothing happens until you move, so take your time.

scenario: construction/gather,size=10
games: 2

practice:
  - assistant: none
    instructions: First, a game by yourself, to get used to the keys. Your goal is shown above the room.

conditions:
  - name: unaware
    assistant: prior
    instructions: &helped |
      In this part an assistant shares the room with you. It hasn't been told your goal.
      Reach your goal in as few steps as you can.
  - name: inferring
    assistant: helper
    tom: bayes
    instructions: *helped
  - name: watching
    role: spectator
    person: rational
    assistant: none
    instructions: |
      In this part you watch a simulated person. Now and then the game stops, and asks what they want or
      what they will do next. "Interact" means to pick a block up or put it down.
      If you aren't sure, give your best guess.
    pauses:
      - {ask: goal, after: [6, 14]}
      - {ask: next, after: 20, times: 3}

ratings:
  - name: understood
    question: The assistant understood what I wanted.
    conditions: [unaware, inferring]
  - name: effort
    question: How much effort did this part take?
    low: Very little
    high: Very much
    points: 5

debrief: |
  That is the end of the study. One assistant guessed your goal from your moves, and the other paid them no
  attention. Thank you for taking part. Please tell the researcher that you have finished.
