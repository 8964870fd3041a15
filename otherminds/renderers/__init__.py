"""Worlds and minds as text, pictures and GIFs. Nothing here needs a display."""

import os

# pygame greets on standard output when it is imported, which would corrupt a command's JSON.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
