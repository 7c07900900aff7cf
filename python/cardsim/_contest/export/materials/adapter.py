# Written by cardsim. It lets a checker that only has testlib's arguments and exit statuses serve
# any judge. An ICPC judge gives INPUT ANSWER FOLDER and flags, pipes the output, and wants 42 or
# 43. The others give INPUT OUTPUT ANSWER, and want 0 or 1 and testlib's words.
import os
import sys
from pathlib import Path

SOURCE = b""

name, given, output, answer = sys.argv[:4]
is_icpc = os.path.isdir(answer)
errors = os.dup(2)
if is_icpc:
    folder = answer
    answer = output
    output = os.path.join(folder, "output.txt")
    Path(output).write_bytes(sys.stdin.buffer.read())
    os.dup2(os.open(os.path.join(folder, "judgemessage.txt"), os.O_WRONLY | os.O_CREAT), 1)
os.dup2(1, 2)
sys.argv = [name, given, output, answer]
status: object = 0
try:
    exec(compile(SOURCE, name, "exec"), {"__name__": "__main__", "__file__": name})
except SystemExit as ending:
    status = ending.code or 0
except Exception as error:
    print(repr(error))
    status = 3
if not isinstance(status, int):
    print(status)
    status = 1
if status == 0:
    os.write(errors, b"ok accepted\n")
    sys.exit(42 if is_icpc else 0)
if status in (1, 2, 4, 8):
    os.write(errors, b"wrong answer rejected\n")
    sys.exit(43 if is_icpc else 1)
os.write(errors, b"FAIL in the checker\n")
sys.exit(1 if is_icpc else 3)
