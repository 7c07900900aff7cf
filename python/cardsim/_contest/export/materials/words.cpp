// Compares the output with the answer word by word. Written by cardsim.
#include "testlib.h"

int main(int argc, char* argv[]) {
    registerTestlibCmd(argc, argv);
    int count = 0;
    while (!ans.seekEof()) {
        count++;
        if (ouf.seekEof()) quitf(_wa, "the output ends before word %d", count);
        if (ans.readToken() != ouf.readToken()) quitf(_wa, "word %d differs", count);
    }
    if (!ouf.seekEof()) quitf(_wa, "the output has more than %d words", count);
    quitf(_ok, "%d words", count);
}
