"""Problems with naive generators, and wrong solutions to them.

Model-written, without sight of the generator that has to catch the mistakes.
"""
