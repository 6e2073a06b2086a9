#include "sample.h"

#include <stdlib.h>
#include <string.h>
#include <wchar.h>

colour next_colour(colour given, enum mask mask) { return given == RED && mask == TOP_BIT ? BLUE : GREEN; }

flags flip(flags given) { return (flags){!given.a, given.b + 1, !given.c, -given.d}; }
void flip_in_place(flags* one) { *one = flip(*one); }
void flip_all(flags* all, size_t count) {
  for (size_t i = 0; i < count; ++i) flip_in_place(&all[i]);
}
int32_t total_of(const flags* one) { return one->a + one->b + one->c + one->d; }
bool both(bool a, bool b) { return a && b; }
void negate(bool* value) { *value = !*value; }

vector reversed(vector given) { return (vector){{given.v[2], given.v[1], given.v[0]}}; }
uint32_t bits_of(word given) { return given.bits; }
double measure(const shape* first) {
  if (first == NULL) return 0;
  return first->corners[8].y + first->radius + first->seen[1] + first->sizes[1] + measure(first->next);
}
double weigh(const packed* all, int n) { return n == 0 ? 0 : all->weight + weigh(all + 1, n - 1); }
int after_of(const partly* given) { return given->after; }

int size_of_long(void) { return sizeof(long); }
long minus(long a, unsigned long b) { return a - (long)b; }
void halve(long* value) { *value /= 2; }
void add_longs(long* sums, const long* values, unsigned long count) {
  for (unsigned long i = 0; i < count; ++i) sums[i] += values[i];
}
entry settle(entry given) { return (entry){given.tag + 1, -given.amount, !given.settled, given.sign + 1}; }
void settle_all(entry* entries, int entry_count) {
  for (int i = 0; i < entry_count; ++i) entries[i] = settle(entries[i]);
}
const entry* examples(void) {
  static const entry all[] = {{1, 10, false, L'a'}, {2, -20, true, 0x3c3}};
  return all;
}
void open_ledger(ledger* opened, long* total) {
  opened->self = opened;
  opened->total = total;
  opened->history[2] = 4000000000;
}
long close_ledger(ledger* opened) {
  if (opened->self != opened) return 0;
  return opened->latest.amount + opened->earlier[1].amount + (long)opened->history[1] + *opened->total;
}

size_t bytes_in(const char* text) { return text == NULL ? 99 : strlen(text); }
int last_byte(const char* text, size_t length) { return text[length - 1]; }
const char* after_comma(const char* text) { return strchr(text, ',') == NULL ? NULL : strchr(text, ',') + 1; }
void split(const char* text, const char** tail) { *tail = after_comma(text); }
void first_word(const char** word, int* length) {
  *word = "one two";
  *length = 3;
}
int copy_name(char* buffer, int size) {
  memcpy(buffer, "ab", 2);
  return size;
}
int join(const char* const* parts, size_t part_count, char* joined) {
  for (size_t i = 0; i < part_count; ++i) strcat(joined, parts[i] == NULL ? "-" : parts[i]);
  return (int)strlen(joined);
}
const wchar_t* wide_tail(const wchar_t* text) { return text + 1; }
void copy_wide(wchar_t* buffer, size_t length) { wcsncpy(buffer, L"\u03c3b", length); }
size_t units_in(const wchar_t* text) { return wcslen(text); }
float trace(const float matrix[2][2]) { return matrix[0][0] + matrix[1][1]; }
void clear(boxed box) { box->d = 0; }
int first_plus(const char* name, int thread_count) { return name[0] + thread_count; }
size_t whole_size(const void* data, size_t size, size_t count) { return data == NULL ? size * count : 0; }

struct counter {
  int value;
};
bool counter_open(int start, counter** opened) {
  *opened = malloc(sizeof(counter));
  if (*opened != NULL) (*opened)->value = start;
  return *opened != NULL;
}
int counter_next(counter* it) { return ++it->value; }
void counter_close(counter* it) { free(it); }
token same_token(token given) { return given; }
stream open_stream(void) {
  static struct half_open only = {3};
  return &only;
}
int grow_stream(stream grown, int size) { return grown->peek + size; }
int grow_flags(flags* grown, int size) { return grown->d + size; }
int visit(visitor each, void* context) {
  int count = 0;
  while (each != NULL && count < 5 && each(context, "σ", -count, examples()[1])) ++count;
  return count;
}
void spell(void (*sink)(const char* bytes, size_t size)) { sink("abcdef", 3); }
static int (*remembered)(int);
void remember(int (*function)(int)) { remembered = function; }
int recall(int value) { return remembered(value); }
int use_table(const table* given) { return given->apply(20); }
bool is_kept(release* how) { return how == KEEP_IT; }

int record(struct record* params, string object, int Raw, int record) {
  return params->größe + params->_under__scores_ + object.string + object.lock + Raw + record;
}
int Native(const char* text, int first, int text_pointer) { return text[0] + first + text_pointer; }
int renamed(void) { return 12; }
int common_of(const uneven* given) { return given->common; }

int last_letter(int argc, const char** argv) { return argv[argc - 1][0]; }
void axpy(int n, float a, const float* x, float* y) {
  for (int i = 0; i < n; ++i) y[i] += a * x[i];
}
