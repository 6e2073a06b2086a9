/* Each kind of declaration that `isokern bind` must carry over to C#, or say that it skips. */
#ifndef SAMPLE_H
#define SAMPLE_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Constants */
#define SHIFTED (1 << 4 | FIRST)
#define LOWEST INT64_MIN
#define ALL_BITS 0xffffffffu
#define TENTH 0.1f
#define ENDLESS (-__builtin_inf())
#define GREETING  \
  "grüß \"*/\\\n" \
  "\xf0\x9f\x98\x80"
#define BEGIN {
#define BEGIN_AGAIN BEGIN
#define TWO_THINGS 1, 2
#define AFTER_THE_ODD_ONES 7
#define WITH_ZERO "a\0b"
#define TODAY __DATE__
#define LONG_SIZE sizeof(long)
#define TWICE(x) (2 * (x))
#define GONE 1
#undef GONE
enum { FIRST = 1, SECOND };
#define SECOND SECOND

typedef enum { RED = -1, GREEN, BLUE = 1 << 20 } colour;
enum mask { TOP_BIT = 1u << 31 };
colour next_colour(colour given, enum mask mask);

/* bool, and layouts that are the same on both systems */
typedef struct {
  bool a;
  uint8_t b;
  bool c;
  int32_t d;
} flags;
flags flip(flags given);
void flip_in_place(flags* one);
void flip_all(flags* all, size_t count);
int32_t total_of(const flags* one);
bool both(bool a, bool b);
void negate(bool* value);

typedef struct {
  float v[3];
} vector;
typedef union {
  float real;
  uint32_t bits;
} word;
typedef struct shape {
  struct {
    short x, y;
  } corners[9];
  union {
    double radius;
    const char* label;
  };
  bool seen[2];
  size_t sizes[2];
  struct shape* next;
} shape;
#pragma pack(push, 1)
typedef struct {
  char letter;
  double weight;
} packed;
#pragma pack(pop)
typedef struct {
  unsigned low : 3;
  int after;
  char rest[];
} partly;
typedef struct {
  _Alignas(16) float x;
} aligned;
vector reversed(vector given);
uint32_t bits_of(word given);
double measure(const shape* first);
double weigh(const packed* all, int n);
int after_of(const partly* given);
float x_of(const aligned* given);

/* long, which has 8 bytes on Linux and 4 on Windows */
typedef struct {
  char tag;
  long amount;
  bool settled;
  wchar_t sign;
} entry;
typedef struct ledger {
  unsigned long history[3];
  entry latest, earlier[2];
  long* total;
  struct ledger* self;
} ledger;
int size_of_long(void);
long minus(long a, unsigned long b);
void halve(long* value);
void add_longs(long* sums, const long* values, unsigned long count);
entry settle(entry given);
void settle_all(entry* entries, int entry_count);
const entry* examples(void);
void open_ledger(ledger* opened, long* total);
long close_ledger(ledger* opened);

/* Strings and arrays */
size_t bytes_in(const char* text);
int last_byte(const char* text, size_t length);
const char* after_comma(const char* text);
void split(const char* text, const char** tail);
int last_letter(int argc, const char** argv);
void axpy(int n, float a, const float* x, float* y);
void first_word(const char** word, int* length);
int copy_name(char* buffer, int size);
int join(const char* const* parts, size_t part_count, char* joined);
const wchar_t* wide_tail(const wchar_t* text);
void copy_wide(wchar_t* buffer, size_t length);
size_t units_in(const wchar_t* text);
float trace(const float matrix[2][2]);
typedef flags boxed[1];
void clear(boxed box);
int first_plus(const char* name, int thread_count);
size_t whole_size(const void* data, size_t size, size_t count);

/* Handles and callbacks */
typedef struct counter counter;
typedef struct hidden* token;
typedef bool (*visitor)(void* context, const char* name, long value, entry item);
typedef void release(void*);
#define KEEP_IT ((release*)-1)
typedef struct {
  int (*apply)(int value);
} table;
bool counter_open(int start, counter** opened);
int counter_next(counter* it);
void counter_close(counter* it);
token same_token(token given);
typedef struct half_open {
  int peek;
}* stream;
stream open_stream(void);
int grow_stream(stream grown, int size);
int grow_flags(flags* grown, int size);
int visit(visitor each, void* context);
void spell(void (*sink)(const char* bytes, size_t size));
void remember(int (*function)(int));
int recall(int value);
int use_table(const table* given);
bool is_kept(release* how);

/* Names that C# or the wrapper has uses for */
typedef struct string {
  int string, ToString, get_lock;
  bool lock;
} string;
struct record {
  int größe, _under__scores_;
};
int record(struct record* params, string object, int Raw, int record);
int Native(const char* text, int first, int text_pointer);
int renamed(void) __asm__("real_name");

/* Skipped */
int say(const char* pattern, ...);
int say_list(const char* pattern, va_list arguments);
long double precise(void);
void take_packed(packed given);
void set_logger(void (*logger)(const char* pattern, ...));
static inline int inlined(void) { return 1; }
extern int variable;
#ifdef _WIN32
void* native_file(void);
int only_on_windows(void);
#else
int native_file(void);
#endif
typedef struct {
#ifdef _WIN32
  void* handle;
#endif
  int common;
} uneven;
int common_of(const uneven* given);

#endif
