/* Written by cardsim. It lets a checker that only has testlib's arguments and exit statuses serve
   any judge. An ICPC judge gives INPUT ANSWER FOLDER and flags, pipes the output, and wants 42 or
   43. The others give INPUT OUTPUT ANSWER, and want 0 or 1 and testlib's words. */
#ifdef __linux__
#include <stdio.h>

/* The system's headers would take names that a checker may use, such as link and wait. */
int cardsim_access(const char *, int) __asm__("access");
int cardsim_dup(int) __asm__("dup");
int cardsim_dup2(int, int) __asm__("dup2");
int cardsim_execv(const char *, char **) __asm__("execv");
int cardsim_fork(void) __asm__("fork");
int cardsim_waitpid(int, int *, int) __asm__("waitpid");
int cardsim_print(int, const char *, ...) __asm__("dprintf");
int cardsim_on_exit(void (*)(int, void *), void *) __asm__("on_exit");
void cardsim_exit(int) __asm__("_exit");

static int cardsim_errors;

static int cardsim_rejects(int status) {
    return status == 1 || status == 2 || status == 4 || status == 8;
}

static void cardsim_end(int status, void *unused) {
    const char *said = cardsim_rejects(status) ? "wrong answer rejected" : "FAIL in the checker";
    fflush(NULL);
    cardsim_print(cardsim_errors, "%s\n", status ? said : "ok accepted");
    cardsim_exit(status == 0 ? 0 : cardsim_rejects(status) ? 1 : 3);
}

__attribute__((constructor(101))) static void cardsim_start(int argc, char **argv) {
    static char output[4096], message[4096], block[65536];
    FILE *file;
    size_t size;
    int child, status;
    if (argc < 4) return;
    snprintf(output, sizeof output, "%s/output.txt", argv[3]);
    snprintf(message, sizeof message, "%s/judgemessage.txt", argv[3]);
    snprintf(block, sizeof block, "%s/.", argv[3]);
    if (cardsim_access(block, 0)) { /* It is no folder. */
#ifdef __GLIBC__
        /* These judges allow no second process. They read the start of standard error, so the
           checker's own words go elsewhere. */
        cardsim_errors = cardsim_dup(2);
        cardsim_dup2(1, 2);
        cardsim_on_exit(cardsim_end, NULL);
#endif
        return;
    }
    if (argc > 4) { /* Only a new start can hide the flags from main. */
        argv[4] = NULL;
        cardsim_execv("/proc/self/exe", argv);
        cardsim_execv(argv[0], argv);
        cardsim_exit(1);
    }
    file = fopen(output, "wb");
    while (file && (size = fread(block, 1, sizeof block, stdin)) > 0) fwrite(block, 1, size, file);
    if (!file || fclose(file)) cardsim_exit(1);
    child = cardsim_fork();
    if (child == 0) {
        if (!freopen(message, "w", stderr)) cardsim_exit(3);
        argv[3] = argv[2];
        argv[2] = output;
        return;
    }
    /* The low byte of the status is a signal, and the next is the exit status. */
    if (child < 0 || cardsim_waitpid(child, &status, 0) < 0 || status % 256) cardsim_exit(1);
    remove(output);
    cardsim_exit(status == 0 ? 42 : cardsim_rejects(status / 256) ? 43 : 1);
}
#endif

