"""The variables that a question in words may ask about."""

from otherminds.sim.stories.prose import Topic
from otherminds.tom.auto.models import BELIEF, OBSERVATION, STATE, Variable

DESIRE = Variable("desire", "P(g | g', o)")
INTENTION = Variable("intention", "P(i | b, g)", (OBSERVATION,))
EMOTION = Variable("emotion", "P(e | b, g)", (OBSERVATION,))
KNOWLEDGE = Variable("knowledge", "P(k | k', o)", (OBSERVATION,))
DEED = Variable("action", "P(a | mind)", (STATE,), latent=False)
SPEECH = Variable("utterance", "P(u | mind)", (STATE,), latent=False)

ASKED: dict[Topic, Variable] = {
    "belief": BELIEF,
    "desire": DESIRE,
    "intention": INTENTION,
    "emotion": EMOTION,
    "knowledge": KNOWLEDGE,
    "fact": STATE,
}
CONDUCT = {"does": DEED, "says": SPEECH}
"""By the kind of passage."""
