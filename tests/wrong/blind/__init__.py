"""Wrong solutions that language models wrote from the rules alone. Nothing is tuned to them.

They measure how suites and hardening do on mistakes that they have not met, so no generator,
situation or mutation may be changed for their sake. Each fails on some valid input.
"""

from functools import partial

from . import beggar, combat, csp201609_3, taunt, uva1145

BUILT_IN = {
    name: {mistake: partial(module.solve, bug=mistake) for mistake in module.MISTAKES}
    for name, module in {"uva1145": uva1145, "csp201609-3": csp201609_3}.items()
}
EXAMPLES = {
    name: {kind.__name__: kind.solve for kind in module.Right.__subclasses__()}
    for name, module in {"taunt": taunt, "beggar": beggar, "combat": combat}.items()
}
