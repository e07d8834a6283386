/* Stands in for wayside-worker: it sends the file that WAYSIDE_SCRIPT names, and listens until the host hangs up. */
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

int main(void) {
  const int channel = 3;
  const char* path = getenv("WAYSIDE_SCRIPT");
  const int script = path != NULL ? open(path, O_RDONLY) : -1;
  char block[4096];
  ssize_t count = 0;
  while ((count = read(script, block, sizeof block)) > 0) {
    if (write(channel, block, (size_t)count) != count) return EXIT_FAILURE;
  }
  if (count < 0) return EXIT_FAILURE;
  while (read(channel, block, sizeof block) > 0) {
  }
  return EXIT_SUCCESS;
}
