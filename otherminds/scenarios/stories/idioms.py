"""Phrases that the readers put into plainer words first. Each is a regular expression."""

import re

from otherminds.scenarios.stories.lexicon import NUMBERS, ORDINALS
from otherminds.scenarios.stories.sides import without_sides

_THEIR = "(?:his|her|their|the|its)"
_SPAN = "(?:second|minute|hour|while|moment|time|bit)s?"
_ROUTINE = "(?:action|process|sequence|pattern|procedure|routine|step|thing|motion|behaviou?r)s?"
_OUTING = "(?:journey|circuit|search|path|route|tour|exploration|walk|way|round|action|routine|movement)s?"

_BOTH = "open(?:ing)?[ -]and[ -]clos(?:e|ing)"
_ITEMS = "(?:item|object|thing|content)s"
_NTH, _SEVERAL = "|".join(ORDINALS), "|".join(list(NUMBERS)[1:12])

_IDIOMS = {
    "": (
        r"(?:(?:when )?(?:counted|counting|viewed|starting|going|arranged|ordered) )?"
        r"(?:from (?:the )?)?left[ -]to[ -](?:the )?right",
        rf"(?:following|after|with|having done) (?:(?:this|that|these)(?: {_ROUTINE}(?: of actions)?)?|which"
        r"|doing so)"
        r"(?=,| (?-i:[A-Z])| s?he\b)",
        r"in (?:turn|succession|sequence|addition|contrast|fact|total|the end|the meantime)\b(?! to)",
        r"in order|(?:\w+|the following) (?:main |distinct |separate )?rooms ?[:,](?: namely,?)?",
        r"(?:conclud|finish|end)\w+ (?:up|by)(?= \w+ing\b)",
        r"(?<=is )seen(?= \w+ing\b)|(?<=is )in the process of",
        r"in (?:that|this|the same|sequential|consecutive|quick|a similar) "
        r"(?:order|succession|manner|way|fashion)",
        r"one (?:by one|at a time|after (?:the other|another))|as well(?! as)|once (?:more|again)",
        r"on the other hand|at last|for the \w+ time|at the same time|each time|in the process|as before",
        rf"(?:for|after) \w+ (?:few |little |short |brief )?{_SPAN}(?: later)?",
        rf"\w+ (?:few |little |short )?{_SPAN} later|one (?:day|morning|afternoon|evening|night)",
        r"at (?:the moment|present|first|this point|the (?:start|beginning))",
        r"to (?:begin|start) with|right now",
        r"(?:after|upon|following) (?:an? )?(?:\w+ )?(?:inspection|look|glance|pause)",
        rf"^(?:after |having |upon )?(?:conclud|finish|complet|continu|resum)\w+ {_THEIR}(?: \w+){{1,4}},",
        r"last but not least|(?:moving on|from there|once there|once inside),|a total of",
        r"after (?:use|opening|checking|inspecting|looking)(?: inside)?(?=\.|$)|^\w+ed,(?= s?he\b)",
        r"(?:(?<=is )|(?<=are )|(?<=also ))present|(?<=it )tight|(?<=closes it )shut",
        r"^(?:resting|sitting|lying|placed|located|situated|stored|nestled|tucked)(?= (?:on|in|inside) the)",
        rf"(?:several|various|an? \w+ of)(?: \w+)? {_ITEMS},? ?(?::|such as|including|like)",
        rf"on {_THEIR} (?:own|way(?! to))",
        r"(?:without|not) (?:taking|removing|grabbing|finding) anything(?: out)?",
    ),
    "and": (
        r"as well as|along with|together with|in addition to|followed by|accompanied by|alongside|plus|&",
        r"(?:only|making sure|ensuring|taking care) to(?= close| shut)",
    ),
    "as_is": (r"(?:as|so) (?:is|are|was|were|does|do)",),
    "which": (r"the (?:latter|last) of which",),
    "except": (r"except for|apart from|aside from|save for|with the exception of",),
    "the": (
        rf"(?:one|each|all|both|the rest) of the(?: other| remaining)?|all (?:other|{_SEVERAL})(?= \w+s\b)",
        r"the (?:only|sole|lone)(?= \w+ )",
        r"(?:all )?the (?:other|remaining)(?! (?:ones?|is|has|holds|houses|contains)\b)"
        r"(?= (?:\w+ )?\w+s\b)",
    ),
    "the first": (r"the left-?most",),
    "the last": (r"the right-?most",),
    "the other": (r"the (?:other|remaining) one",),
    "the others": (r"the (?:other|remaining) ones|the rest(?= are\b)",),
    "a one": (rf"(?:another(?: one)?|(?:one|{_SEVERAL}) more)(?= (?:is|are|in|inside|on)\b)",),
    "is empty": (
        rf"(?:is|are) (?:currently |also )?(?:(?:devoid|free|clear) of (?:any )?{_ITEMS}|clear(?=[,.]|$))",
        rf"(?:contain|hold|ha)(?:s|ve)? no {_ITEMS}",
        rf"do(?:es)? not (?:contain|hold|have) any(?:thing| {_ITEMS})",
    ),
    "a": (r"an? (?:single|lone|solitary|couple of|few|number of|variety of)(?= \w)|yet another",),
    "them": (r"(?:each|every) one(?: of them)?|(?:each|all|both) of (?:them|these)|them (?:all|both)",),
    "there is": (r"(?:you|one|we)(?:'ll| will| can| would)? (?:also )?(?:find|see)|there's",),
    "is": (r"can (?:also )?be (?:found|seen)|finds (?:him|her)self",),
    "displays": (
        r"(?:is|are) (?:also )?(?:set|laid|laden|strewn|topped|covered|cluttered|adorned|decorated) with",
    ),
    "has": (
        r"(?:is|are) (?:also )?(?:home to|made up of|composed of|divided into|full of|occupied by)",
        r"(?:is|are|comes?) (?:also )?(?:well[ -])?(?!repeated)(?:\w+ed|replete|complete) with",
    ),
    "leaves": (r"(?:go\w*|went|walks?|walked) (?:home|(?:out |off )?for a \w+|off(?= to (?!the)))",),
    "is secretly": (r"(?:is|are|was|were) (?:shut|tucked|hidden|put|locked|stored) away",),
    "about_to": (
        r"on the (?:verge|brink|point|cusp) of|with the (?:intention|intent|aim) (?:of|to)",
        r"(?:about|ready|readying|poised|(?<=\bis )set|intend\w+|plan(?:s|ning)|prepar\w+|get\w+ ready)"
        r"(?: (?:him|her)self)? to(?= \w)|in preparation (?:for|to)|(?<=\bis )close to(?= \w+ing\b)",
    ),
    "goes": (
        rf"(?:ma[kd]\w+|find\w*|work\w*|wend\w*|retrac\w+) {_THEIR} (?:way|steps)",
        rf"(?:continu|resum|conclud|end|finish|complet)\w+ (?:on |with )?{_THEIR} {_OUTING}(?! with)(?: by)?",
        rf"(?:shift|turn|direct)\w+ {_THEIR} (?:attention|focus|steps|course)",
        r"(?:mov|go|went|continu|carr|head|proceed)\w* on(?= to)|chang\w+ (?:direction|course)",
        rf"(?:{_THEIR}|\w+'s) (?:(?:next|first|last|final) (?:stop|destination) is"
        rf"|{_OUTING} (?:then )?\w+s)"
        r"(?: (?:her|him))?(?= (?:to|towards?|the)\b)",
        rf"(?:{_THEIR}|\w+'s) (?:next|first|last|final) (?:action|move|step) (?:is|involves)"
        r"(?= to | \w+ing\b)",
        r"(?:tak|took)\w* (?:a few |a |some )?(?:steps?|turn|detour|walk|stroll|trip)",
        rf"ma[kd]\w+ a (?:trip|beeline|detour|move)|(?:is|was) (?:now )?on {_THEIR} way|journey(?:s|ed)",
        rf"(?:circl|doubl|loop)\w+(?= back)|pass\w*(?= through)|{_THEIR} (?:attention|focus) (?:then )?\w+s",
        r"(?:sets?|setting) (?:off|out)(?= (?:to|towards?|for) the)",
    ),
    "is in": (rf"(?:beg[aiu]n|start)\w* (?:{_THEIR} (?:{_OUTING}|day) |out |off )?(?:in|from)",),
    "goes toward": (
        r"(?:head|mak|mad)\w+ for|near(?:s|ed|ing)|dr[ae]w\w* near(?: to)?",
        r"(?:ends? up|ended up|stops?|stopped) at|focus(?:es|ed|ing) on",
        r"(?:stands?|stood|is (?:now )?standing) (?:before|in front of)(?= the)",
    ),
    "looks": (r"(?:tak\w+|took|ha[sd]) a (?:quick |brief )?(?:look|peek|glance)",),
    "opens": (r"(?:pull|swing|swung|fling|flung)\w* open",),
    "closes it": (r"(?:push|swing|swung|slam)\w* it (?:closed|shut)",),
    "toward": (r"in the direction of|closer to",),
    "repeats": (
        r"(?:repeat|do|did|perform|follow|continu|appl|carr|replicat)\w* (?:out )?"
        rf"(?:the same|this same|this|these|(?:a )?similar|{_THEIR}(?= (?:{_BOTH} )?{_ROUTINE}))"
        rf"(?: (?:{_BOTH} )?{_ROUTINE}\b)?"
        rf"(?: of (?:actions|{_BOTH}))?(?: twice)?(?= ?[,.]|$| (?:with|for|on|at|to|in|and|before|as)\b)",
        rf"(?:this|the same|the) {_ROUTINE} (?:(?:is|are) (?:then )?repeated|continues)",
        r"this is (?:then )?followed by(?= the)",
        r"follow\w+ suit|do\w* likewise",
    ),
    "from": (r"out of|off of|from inside|from within",),
    "in": (r"inside of|^(?:moving|turning)(?: on)? to(?= the [\w ]{1,40}, (?:there|you)\b)",),
    "on": (r"on top of|(?:spread|scattered) (?:out )?(?:across|over)",),
    "on it": (r"on top",),
    "at": (r"next to|in front of",),
    "pauses": (r"ma[kd]e\w* no movements?|d(?:id|oes) nothing",),
    "sets_off": (r"(?:sets?|starts?|started) (?:off|out)(?= (?:to|in search of|looking)\b(?! the))",),
    "looking for": (r"in search of",),
    "without": (r"unbeknownst to|unknown to|(?:unseen|unnoticed) by",),
}
_MEANINGS = list(_IDIOMS)
_ANY = "|".join(f"({'|'.join(patterns)})" for patterns in _IDIOMS.values())
# What comes straight after an article is a noun, whatever else it looks like.
_IDIOM = re.compile(
    rf"(?<![\w-])(?<!\bthe )(?<!\ba )(?:{_ANY})(?![\w-])",
    re.IGNORECASE,
)

_RANGE = re.compile(rf"(?<=[Tt]he )(?:({_NTH}) (?:through|to) (?:the )?({_NTH})|first ({_SEVERAL}))\b")
_ASLEEP = re.compile(
    r"\b([Ww]hile \w+) (?:sleeps|slept|naps|(?:is|was) (?:asleep|sleeping|napping|dozing))\b"
)
_LISTED = re.compile(
    r"\b(?:several|various|multiple|[Tt]he(?: other| remaining)?) ((?:\w+ )?\w+s)"
    r"(?:(?: in (?:this|the following) \w+)?:|,? (?:in the order(?: of)?|namely|specifically|including))"
    rf" (?:the )?((?:{_NTH})(?:(?:,|,? and) (?:the )?(?:{_NTH}))+)(?: ones)?(?=[,.]|$)"
)
"""As in "several lockers: the third and first"."""


def _spelt_out(match: re.Match[str]) -> str:
    """ "The first three" and "the first to third" are "the first, second, third"."""
    start, end = (1, NUMBERS[match[3]]) if match[3] else (ORDINALS[match[1]], ORDINALS[match[2]])
    return ", ".join(list(ORDINALS)[start - 1 : end]) or match[0]


def plainly(sentence: str) -> str:
    """The sentence with its idioms and contractions in the plainest words."""
    sentence = re.sub(r"n't\b", " not", re.sub(r"\bwon't", "will not", sentence))
    sentence = re.sub(r"\b(it|she|he|that|where|what)'s\b", r"\1 is", sentence, flags=re.IGNORECASE)
    sentence = _RANGE.sub(_spelt_out, _LISTED.sub(r"the \2 \1", sentence.replace("first aid", "first-aid")))
    sentence = _ASLEEP.sub(r"\1 is not looking", sentence)
    sentence = re.sub(r"\bbehind (\w+)'s back", r"without \1", sentence)
    sentence = _IDIOM.sub(lambda match: f" {_MEANINGS[(match.lastindex or 1) - 1]} ", sentence)
    return without_sides(sentence)
