"""Pochampally and Karlapalem, "Mining Diverse Views from Related Articles", step by step.

Importing its modules imports NLTK, which is slow, so do so only when the method is asked for.
"""
