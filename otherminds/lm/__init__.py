"""Language models, local or on a server, behind one interface. Nothing heavy loads until it is needed."""

from otherminds.lm.backend import Backend, Message, Profile, Reply, Request, Scored
from otherminds.lm.model import LanguageModel
from otherminds.lm.names import Lm, load

__all__ = ["Backend", "LanguageModel", "Lm", "Message", "Profile", "Reply", "Request", "Scored", "load"]
