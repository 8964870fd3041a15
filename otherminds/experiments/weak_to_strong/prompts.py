"""A question as it is put to a model directly. The actions come last, so every length shares the rest."""

from otherminds.experiments.weak_to_strong.questions import Case
from otherminds.lm import Message
from otherminds.sim.narrators import narrator_of
from otherminds.sim.view import PERSON
from otherminds.tom.bayes.prompts import ROLE

LETTERS = (" A", " B")


def direct_prompt(case: Case, kind: str, length: int) -> tuple[Message, ...]:
    narrator, accounts = narrator_of(case.task.world, PERSON), case.questions[kind].accounts
    facts = [dict(narrator(*account.decisions[0][:2]).facts) for account in accounts]
    if kind == "goal":
        question = "Which is the person's goal?"
        choices = [f"{each['Goal']} (they believe: {each['Belief']})" for each in facts]
    else:
        thing = case.truth.recollection.thing
        question = f"A person's goal: {facts[0]['Goal']}\nWhere did they first expect to find the {thing}?"
        choices = [account.recollection.place for account in accounts]
    start, deeds = dict(narrator(case.truth.decisions[0].belief, None).facts)["State"], []
    for belief, goal, action in case.truth.decisions[:length]:
        choice = narrator(belief, goal)
        wordings = dict(zip(choice.actions, choice.options, strict=True))
        deeds.append(wordings.get(action, case.task.world.actions[action]))
    lines = [question, f"A. {choices[0]}", f"B. {choices[1]}", f"Their actions: start {start}"]
    return ROLE, Message("user", ", ".join(["\n".join(lines), *deeds])), Message("assistant", "Answer:")
