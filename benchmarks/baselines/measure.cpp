// Run a command, then print its wall time in seconds and its peak memory in kilobytes to stderr.
// A child's peak starts at its parent's size, so the parent has to be as small as this.
#include <chrono>
#include <cstdio>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int, char** arguments) {
    auto start = std::chrono::steady_clock::now();
    pid_t child = fork();
    if (!child) {
        execvp(arguments[1], arguments + 1);
        _exit(127);
    }
    int status;
    rusage usage;
    wait4(child, &status, 0, &usage);
    std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
#ifdef __APPLE__
    usage.ru_maxrss /= 1024;
#endif
    fprintf(stderr, "\n%f %ld\n", elapsed.count(), usage.ru_maxrss);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 1;
}
