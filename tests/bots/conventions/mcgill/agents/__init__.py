from .bot import First as First
