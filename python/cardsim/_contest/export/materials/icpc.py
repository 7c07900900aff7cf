# Written by cardsim. An ICPC judge calls a checker with INPUT ANSWER FOLDER, pipes the output to
# it, and wants 42 or 43. This calls the setter's as testlib's convention has it.
import subprocess
import sys
from pathlib import Path

SOURCE = b""

given, answer, folder = sys.argv[1:4]
checker = Path(folder, "checker.py")
output = Path(folder, "output.txt")
checker.write_bytes(SOURCE)
output.write_bytes(sys.stdin.buffer.read())
done = subprocess.run([sys.executable, checker, given, output, answer], capture_output=True)
Path(folder, "judgemessage.txt").write_bytes(done.stderr + done.stdout)
checker.unlink()
output.unlink()
is_refusal = done.returncode in (1, 2, 4, 8) and b"Traceback (most recent" not in done.stderr
if done.returncode == 0:
    sys.exit(42)
sys.exit(43 if is_refusal else 1)
