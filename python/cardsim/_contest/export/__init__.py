"""Write a suite for a judge. A format is a module whose `package` maps `Contents` to files."""

FORMATS = (
    "plain",
    "kattis",
    "domjudge",
    "dmoj",
    "hydro",
    "luogu",
    "uoj",
    "qduoj",
    "fps",
    "polygon",
    "hydro-problem",
)
