"""What every solution shares."""


class Solution:
    """One run of a contest program. Subclasses define `run`, from input text to output text."""

    @classmethod
    def solve(cls, text):
        return cls().run(text)


def check_room(used, capacity):
    """Crash as a program does when it writes past the end of an array."""
    if used > capacity:
        raise IndexError(f"overran an array of {capacity}")


def signed(value, bits):
    """The value as a signed integer of that width holds it."""
    half = 1 << (bits - 1)
    return (value + half) % (2 * half) - half
