/* Prints the threads and the libraries that a process has once it has loaded the one that is named. */
#include <dirent.h>
#include <dlfcn.h>
#include <stdio.h>

int main(int argc, char** argv) {
  if (argc != 2 || dlopen(argv[1], RTLD_NOW) == NULL) return 1;
  int threads = 0;
  DIR* const tasks = opendir("/proc/self/task");
  for (const struct dirent* task; (task = readdir(tasks)) != NULL;) threads += task->d_name[0] != '.';
  printf("%d thread\n", threads);
  FILE* const maps = fopen("/proc/self/maps", "r");
  for (int letter; (letter = getc(maps)) != EOF;) putchar(letter);
  return 0;
}
