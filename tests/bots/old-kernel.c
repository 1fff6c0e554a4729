/* Runs a command as if on another kernel: old-kernel KERNEL PROGRAM [ARGUMENT...]
 *
 *   no-landlock  Landlock is not built in.
 *   5.4          As Linux 5.4: no Landlock, no close_range, no MFD_EXEC, and a seccomp listener
 *                cannot let a suspended system call continue.
 *   listener     Another program already holds the only seccomp listener.
 *   landlock-N   Landlock reports version N. Faking that answer also uses up the listener.
 */
#define _GNU_SOURCE
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

/* The flags MFD_NOEXEC_SEAL and MFD_EXEC, which older system headers do not define. */
#define MEMFD_EXEC_FLAGS 0x18
#define LANDLOCK_ASK_VERSION 1
#define FAIL(error) (SECCOMP_RET_ERRNO | (error))

static int listener, landlock_version;

static int check(int result, const char *what) {
    if (result < 0) {
        perror(what);
        exit(125);
    }
    return result;
}

/* Installs a seccomp filter that gives the system call `call` the `verdict` whenever its argument
 * number `argument` passes the BPF `test` against `value`. If the verdict is to notify a listener,
 * returns the listener's file descriptor. */
static int when(int call, int argument, int test, unsigned value, unsigned verdict) {
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 3),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args) + 8 * argument),
        BPF_JUMP(BPF_JMP | test | BPF_K, value, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, verdict),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {sizeof steps / sizeof *steps, steps};
    int flags = verdict == SECCOMP_RET_USER_NOTIF ? SECCOMP_FILTER_FLAG_NEW_LISTENER : 0;
    return check(syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &filter), "seccomp");
}

static void lack(int call) { when(call, 0, BPF_JGE, 0, FAIL(ENOSYS)); }

static void *tell_landlock_version(void *unused) {
    for (;;) {
        struct seccomp_notif call = {0};
        if (ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &call) == 0) {
            struct seccomp_notif_resp answer = {.id = call.id, .val = landlock_version};
            ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &answer);
        }
    }
    return unused;
}

static int become(const char *kernel) {
    if (strcmp(kernel, "no-landlock") == 0) {
        lack(SYS_landlock_create_ruleset);
    } else if (strcmp(kernel, "5.4") == 0) {
        lack(SYS_landlock_create_ruleset);
        lack(SYS_close_range);
        when(SYS_memfd_create, 1, BPF_JSET, MEMFD_EXEC_FLAGS, FAIL(EINVAL));
        /* Linux 5.4 rejects only a listener's replies that have flags. A filter cannot read those
         * flags, so this filter rejects every reply. */
        when(SYS_ioctl, 1, BPF_JEQ, SECCOMP_IOCTL_NOTIF_SEND, FAIL(EINVAL));
    } else if (strcmp(kernel, "listener") == 0) {
        when(SYS_reboot, 0, BPF_JGE, 0, SECCOMP_RET_USER_NOTIF);
    } else if (sscanf(kernel, "landlock-%d", &landlock_version) == 1) {
        listener = when(SYS_landlock_create_ruleset, 2, BPF_JEQ, LANDLOCK_ASK_VERSION,
                        SECCOMP_RET_USER_NOTIF);
        pthread_t teller;
        errno = pthread_create(&teller, NULL, tell_landlock_version, NULL);
        return errno ? -1 : 0;
    } else {
        errno = EINVAL;
        return -1;
    }
    return 0;
}

int main(int count, char **words) {
    if (count < 3) {
        fputs("usage: old-kernel KERNEL PROGRAM [ARGUMENT...]\n", stderr);
        return 125;
    }
    check(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "prctl");
    check(become(words[1]), words[1]);

    /* The command runs in a child, because this process must keep the seccomp listener open. */
    if (check(fork(), "fork") == 0) {
        check(execvp(words[2], words + 2), words[2]);
    }
    int status;
    check(wait(&status), "wait");
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
