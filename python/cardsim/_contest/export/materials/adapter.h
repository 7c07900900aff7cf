/* Written by cardsim. It lets a checker that only has testlib's arguments and exit statuses serve
   any judge. An ICPC judge gives INPUT ANSWER FOLDER and flags, pipes the output, and wants 42 or
   43. The others give INPUT OUTPUT ANSWER, and want 0 or 1 and testlib's words. */
#ifndef _WIN32
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static int cardsim_errors;

static int cardsim_rejects(int status) {
    return status == 1 || status == 2 || status == 4 || status == 8;
}

static void cardsim_end(int status, void *unused) {
    const char *said = cardsim_rejects(status) ? "wrong answer rejected" : "FAIL in the checker";
    fflush(NULL);
    dprintf(cardsim_errors, "%s\n", status ? said : "ok accepted");
    _exit(status == 0 ? 0 : cardsim_rejects(status) ? 1 : 3);
}

__attribute__((constructor(101))) static void cardsim_start(int argc, char **argv) {
    static char output[4096], message[4096], block[65536];
    struct stat third;
    FILE *file;
    size_t size;
    int child, status;
    if (argc < 4 || stat(argv[3], &third) || !S_ISDIR(third.st_mode)) {
#ifdef __GLIBC__
        /* These judges allow no second process. They read the start of standard error, so the
           checker's own words go elsewhere. */
        cardsim_errors = dup(2);
        dup2(1, 2);
        on_exit(cardsim_end, NULL);
#endif
        return;
    }
    if (argc > 4) { /* Only a new start can hide the flags from main. */
        argv[4] = NULL;
        execv("/proc/self/exe", argv);
        execv(argv[0], argv);
        _exit(1);
    }
    snprintf(output, sizeof output, "%s/output.txt", argv[3]);
    snprintf(message, sizeof message, "%s/judgemessage.txt", argv[3]);
    file = fopen(output, "wb");
    while (file && (size = fread(block, 1, sizeof block, stdin)) > 0) fwrite(block, 1, size, file);
    if (!file || fclose(file)) _exit(1);
    child = fork();
    if (child == 0) {
        if (!freopen(message, "w", stderr)) _exit(3);
        argv[3] = argv[2];
        argv[2] = output;
        return;
    }
    if (child < 0 || waitpid(child, &status, 0) < 0 || !WIFEXITED(status)) _exit(1);
    unlink(output);
    _exit(WEXITSTATUS(status) == 0 ? 42 : cardsim_rejects(WEXITSTATUS(status)) ? 43 : 1);
}
#endif

