/* Written by cardsim. An ICPC judge calls a checker with INPUT ANSWER FOLDER, pipes the output to
   it, and wants 42 or 43. This runs before main, and calls that as testlib's convention has it. */
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

__attribute__((constructor(101))) static void cardsim_icpc(int argc, char **argv) {
    static char output[4096], message[4096], block[65536];
    if (argc != 4) _exit(1);
    snprintf(output, sizeof output, "%s/output.txt", argv[3]);
    snprintf(message, sizeof message, "%s/judgemessage.txt", argv[3]);
    FILE *file = fopen(output, "wb");
    size_t size;
    while (file && (size = fread(block, 1, sizeof block, stdin)) > 0) fwrite(block, 1, size, file);
    if (!file || fclose(file)) _exit(1);
    pid_t child = fork();
    if (child == 0) {
        if (!freopen(message, "w", stderr)) _exit(3);
        argv[3] = argv[2];
        argv[2] = output;
        return;
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0 || !WIFEXITED(status)) _exit(1);
    unlink(output);
    status = WEXITSTATUS(status);
    _exit(status == 0 ? 42 : status == 1 || status == 2 || status == 4 || status == 8 ? 43 : 1);
}

