// An iPhone app that needs no SDK. The test names its lines.
static inline __attribute__((always_inline)) int inflate(int size) {
  return size * 3 + 1;
}

int decode(int size) { return inflate(size); }

// Swift gives a function such a name for the linker, and its own in the debug information.
int load(int size) __asm__("_$s3Owl4FeedC4loadyyF");
int load(int size) { return size - 1; }

int main(void) { return load(decode(2)); }
