/* Reading arguments and writing results, for the drivers of C and C++. The judge has checked the
   input against the signature, so the readers expect no faults.

   This file stands above the contestant's code, whose own names could clash with a header's. So it
   includes none, and declares what it needs of the C library under other names. */

typedef __SIZE_TYPE__ judge_size;

void* judge_fdopen(int, const char*) __asm__("fdopen");
void judge_setbuf(void*, char*) __asm__("setbuf");
judge_size judge_fread(void*, judge_size, judge_size, void*) __asm__("fread");
judge_size judge_fwrite(const void*, judge_size, judge_size, void*) __asm__("fwrite");
int judge_fflush(void*) __asm__("fflush");
int judge_fcntl(int, int, ...) __asm__("fcntl");
int judge_dup2(int, int) __asm__("dup2");
char* judge_variable(const char*) __asm__("getenv");
long long judge_strtoll(const char*, char**, int) __asm__("strtoll");
double judge_strtod(const char*, char**) __asm__("strtod");

/* So large that malloc maps it apart from the heap, which a contestant may have damaged. */
enum { judge_buffer_size = 1 << 18 };

static char* judge_next; /* in the input */
static long long judge_calls_left;
static void* judge_result_stream;
static char* judge_result; /* what is not yet written to the stream */
static judge_size judge_result_size, judge_result_capacity;

/* Runs before the contestant's own initialisers, and after that of a traced build. */
__attribute__((constructor(102))) static void judge_start(void) {
#ifdef JUDGE_INCLUDED /* by an ICPC package, whose judge reads standard output */
  enum { duplicate = 0 }; /* F_DUPFD, since a contestant may well have a "dup" */
  judge_result_stream = judge_fdopen(judge_fcntl(1, duplicate, 3), "w");
  judge_dup2(2, 1);
#else
  judge_result_stream = judge_fdopen(3, "w");
#endif
  judge_setbuf(judge_result_stream, 0);
  judge_result = (char*)__builtin_malloc(judge_result_capacity = judge_buffer_size);

  const char* calls = judge_variable("JUDGE_CALLS");
  judge_calls_left = calls ? judge_strtoll(calls, 0, 10) : 1;

  void* input = judge_fdopen(0, "r");
  judge_size size = 0;
  for (judge_size capacity = judge_buffer_size;; capacity *= 2) {
    judge_next = (char*)__builtin_realloc(judge_next, capacity);
    size += judge_fread(judge_next + size, 1, capacity - size, input);
    if (size < capacity) break;
  }
  judge_next[size] = '\0';
}

/* ---- Reading ---- */

/* Moves to the next value or closing bracket. */
static inline char judge_peek(void) {
  while (*judge_next == ',' || *judge_next == ':' || (*judge_next > 0 && *judge_next <= ' '))
    ++judge_next;
  return *judge_next;
}

static inline void judge_pass_bracket(void) {
  judge_peek();
  ++judge_next;
}

/* Whether the array or the map goes on. Passes its end if not. */
static inline int judge_has_element(void) {
  if (judge_peek() != ']' && *judge_next != '}') return 1;
  ++judge_next;
  return 0;
}

static inline void judge_skip_value(void) {
  const char first = judge_peek();
  ++judge_next;
  if (first == '[' || first == '{') {
    while (judge_has_element()) judge_skip_value();
  } else if (first == '"') {
    while (*judge_next != '"') judge_next += *judge_next == '\\' ? 2 : 1;
    ++judge_next;
  } else {
    while (*judge_next > ' ' && *judge_next != ',' && *judge_next != ']' && *judge_next != '}')
      ++judge_next;
  }
}

/* Of the array that comes next, without passing it. A map has two for each key. */
static inline judge_size judge_count_elements(void) {
  char* const start = judge_next;
  judge_size count = 0;
  for (judge_pass_bracket(); judge_has_element(); ++count) judge_skip_value();
  judge_next = start;
  return count;
}

static inline unsigned long judge_read_code_unit(void) {
  const char digits[] = {judge_next[0], judge_next[1], judge_next[2], judge_next[3], '\0'};
  judge_next += 4;
  return (unsigned long)judge_strtoll(digits, 0, 16);
}

/* Decodes what follows a backslash into UTF-8, which is never longer. Returns its end. */
static inline char* judge_unescape(char* out) {
  const char letter = *judge_next++;
  unsigned long code = letter == 'u' ? judge_read_code_unit() : (unsigned long)letter;
  for (const char* pair = "b\bf\fn\nr\rt\t"; *pair != '\0'; pair += 2) {
    if (*pair == letter) code = (unsigned long)pair[1];
  }
  if (code >= 0xd800 && code < 0xdc00) {
    judge_next += 2;
    code = 0x10000 + ((code - 0xd800) << 10) + (judge_read_code_unit() - 0xdc00);
  }
  const int extra = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  const unsigned long leads[] = {0x00, 0xc0, 0xe0, 0xf0};
  *out++ = (char)(leads[extra] | code >> 6 * extra);
  for (int i = extra; i-- > 0;) *out++ = (char)(0x80 | (code >> 6 * i & 0x3f));
  return out;
}

/* Decodes it in place, so the bytes last until the program ends. A zero byte follows them. */
static inline char* judge_read_string(judge_size* size) {
  judge_pass_bracket();
  char* const start = judge_next;
  char* out = start;
  for (char letter = *judge_next++; letter != '"'; letter = *judge_next++) {
    if (letter == '\\') out = judge_unescape(out);
    else *out++ = letter;
  }
  *out = '\0';
  if (size) *size = (judge_size)(out - start);
  return start;
}

/* Also reads a bool, and a map's key, which is in quotes. */
static inline long long judge_read_integer(void) {
  const char first = judge_peek();
  if (first == '"') return judge_strtoll(judge_read_string(0), 0, 10);
  if (first != 't' && first != 'f') return judge_strtoll(judge_next, &judge_next, 10);
  judge_skip_value();
  return first == 't';
}

static inline double judge_read_double(void) {
  judge_peek();
  return judge_strtod(judge_next, &judge_next);
}

/* ---- Writing ---- */

static void judge_flush(void) {
  judge_fwrite(judge_result, 1, judge_result_size, judge_result_stream);
  judge_result_size = 0;
}

/* A result with nodes is held back whole, since a cycle must take its place. */
__attribute__((noinline)) static void judge_make_room(void) {
  if (!JUDGE_HAS_NODES) judge_flush();
  else judge_result = (char*)__builtin_realloc(judge_result, judge_result_capacity *= 2);
}

static inline void judge_write_byte(char byte) {
  if (judge_result_size == judge_result_capacity) judge_make_room();
  judge_result[judge_result_size++] = byte;
}

__attribute__((noinline)) static void judge_write_text(const char* text) {
  while (*text != '\0') judge_write_byte(*text++);
}

static inline void judge_write_unsigned(unsigned long long value) {
  char digits[24];
  char* first = digits + sizeof digits;
  *--first = '\0';
  do *--first = (char)('0' + value % 10);
  while ((value /= 10) != 0);
  judge_write_text(first);
}

static inline void judge_write_integer(long long value) {
  if (value < 0) judge_write_byte('-');
  judge_write_unsigned(value < 0 ? 0 - (unsigned long long)value : (unsigned long long)value);
}

static inline void judge_write_double(double value) {
  char text[32];
  __builtin_snprintf(text, sizeof text, "%.15g", value);
  if (judge_strtod(text, 0) != value) __builtin_snprintf(text, sizeof text, "%.17g", value);
  judge_write_text(text);
}

static inline void judge_write_string(const char* bytes, judge_size size) {
  judge_write_byte('"');
  for (const char* byte = bytes; byte != bytes + size; ++byte) {
    if ((unsigned char)*byte < 0x20) {
      judge_write_text(*byte < 0x10 ? "\\u000" : "\\u001");
      judge_write_byte("0123456789abcdef"[*byte & 0xf]);
    } else {
      if (*byte == '"' || *byte == '\\') judge_write_byte('\\');
      judge_write_byte(*byte);
    }
  }
  judge_write_byte('"');
}

/* Hands the result to the judge, and ends the program unless JUDGE_CALLS asks for another. */
static void judge_finish_call(void) {
  judge_write_byte('\n');
  judge_flush();
  judge_fflush(0);
  if (--judge_calls_left <= 0) __builtin__Exit(0);
}

static inline void judge_reject(const char* line) {
  judge_result_size = 0;
  judge_calls_left = 0;
  judge_write_text(line);
  judge_finish_call();
}

/* ---- A class's calls ---- */

static char* judge_next_name;

/* Null after the last. */
static inline const char* judge_read_name(void) {
  char* const arguments = judge_next;
  judge_next = judge_next_name;
  const char* const name = judge_has_element() ? judge_read_string(0) : 0;
  judge_next_name = judge_next;
  judge_next = arguments;
  return name;
}

/* Moves to the constructor's arguments. */
static inline void judge_begin_calls(void) {
  judge_peek();
  judge_next_name = judge_next + 1;
  judge_skip_value();
  judge_read_name();
  judge_pass_bracket();
  judge_pass_bracket();
  judge_write_text("[null");
}

/* Moves to the next call's arguments, and returns its method. Null after the last. */
static inline const char* judge_next_method(void) {
  const char* const name = judge_read_name();
  judge_pass_bracket();
  judge_pass_bracket();
  judge_write_byte(name ? ',' : ']');
  return name;
}

/* ---- A hash table from addresses to numbers ---- */

typedef struct {
  const void* key;
  judge_size value;
} judge_entry;

typedef struct {
  judge_entry* entries;
  judge_size size, capacity;
} judge_table;

/* The key's entry, or the empty one where it belongs. */
static inline judge_entry* judge_find(const judge_table* table, const void* key) {
  judge_size i = (judge_size)((judge_size)key * 0x9e3779b97f4a7c15ULL >> 32);
  for (;; ++i) {
    judge_entry* const entry = &table->entries[i & (table->capacity - 1)];
    if (entry->key == key || !entry->key) return entry;
  }
}

/* The key's value, which starts at 0. */
static inline judge_size* judge_insert(judge_table* table, const void* key) {
  if (2 * table->size >= table->capacity) {
    const judge_table old = *table;
    table->capacity = old.capacity ? 2 * old.capacity : 256;
    table->entries = (judge_entry*)__builtin_calloc(table->capacity, sizeof(judge_entry));
    for (judge_size i = 0; i < old.capacity; ++i) {
      if (old.entries[i].key) *judge_find(table, old.entries[i].key) = old.entries[i];
    }
    __builtin_free(old.entries);
  }
  judge_entry* const entry = judge_find(table, key);
  table->size += !entry->key;
  entry->key = key;
  return &entry->value;
}

/* ---- Lists and trees ---- */

/* A node apart from the submission's own layout. A list has only the first link. */
typedef struct {
  long long value;
  const void* links[2];
} judge_node;

typedef void* judge_node_maker(judge_node);
typedef judge_node judge_node_viewer(const void*);

/* Builds it from the back, where each node's links are known. */
static inline void* judge_read_nodes(judge_node_maker* make, int is_tree) {
  const judge_size count = judge_count_elements();
  char* const is_node = (char*)__builtin_calloc(count + 1, 1);
  union judge_place { long long value; void* node; };
  union judge_place* const places = (union judge_place*)__builtin_calloc(count + 1, sizeof *places);
  judge_size nodes_before = 0;
  judge_pass_bracket();
  for (judge_size i = 0; judge_has_element(); ++i) {
    nodes_before += is_node[i] = judge_peek() != 'n';
    if (is_node[i]) places[i].value = judge_read_integer();
    else judge_skip_value();
  }
  for (judge_size i = count; i-- > 0;) {
    if (!is_node[i]) continue;
    --nodes_before;
    const judge_size first = is_tree ? 2 * nodes_before + 1 : i + 1;
    judge_node node = {places[i].value, {0, 0}};
    if (first < count) node.links[0] = places[first].node;
    if (first + 1 < count && is_tree) node.links[1] = places[first + 1].node;
    places[i].node = make(node);
  }
  void* const root = places[0].node;
  __builtin_free(places);
  __builtin_free(is_node);
  return root;
}

static inline void judge_write_list(const void* head, judge_node_viewer* view) {
  const void* behind = head; /* goes half as fast, so only a cycle leads back to it */
  judge_size count = 0;
  judge_write_byte('[');
  for (const void* node = head; node;) {
    if (count > 0) judge_write_byte(',');
    judge_write_integer(view(node).value);
    node = view(node).links[0];
    if (++count % 2 == 0) behind = view(behind).links[0];
    if (node == behind) judge_reject("!the list has a cycle");
  }
  judge_write_byte(']');
}

typedef struct {
  const void** nodes;
  judge_size size, capacity;
} judge_nodes;

static inline void judge_push(judge_nodes* list, const void* node) {
  if (list->size == list->capacity) {
    list->capacity = 2 * list->capacity + 16;
    list->nodes = (const void**)__builtin_realloc(list->nodes, list->capacity * sizeof node);
  }
  list->nodes[list->size++] = node;
}

/* Depth first: a cycle leads to a node of the path, and a shared subtree to a finished one. */
static inline void judge_reject_cycle(const void* root, judge_node_viewer* view) {
  enum { unseen, before_left, before_right, after_right, finished };
  judge_table states = {0, 0, 0};
  judge_nodes path = {0, 0, 0};
  judge_push(&path, root);
  *judge_insert(&states, root) = before_left;
  while (path.size > 0) {
    const void* const node = path.nodes[path.size - 1];
    const judge_size step = judge_find(&states, node)->value++;
    if (step == after_right) --path.size;
    const void* const child = step == after_right ? 0 : view(node).links[step - before_left];
    if (!child) continue;
    judge_size* const state = judge_insert(&states, child);
    if (*state == finished) continue;
    if (*state != unseen) judge_reject("!the tree has a cycle");
    *state = before_left;
    judge_push(&path, child);
  }
  __builtin_free(path.nodes);
  __builtin_free(states.entries);
}

static inline void judge_write_tree(const void* root, judge_node_viewer* view) {
  if (root) judge_reject_cycle(root, view);
  judge_nodes queue = {0, 0, 0};
  judge_push(&queue, root);
  judge_write_byte('[');
  for (judge_size i = 0, end = root ? 1 : 0; i < end; ++i) {
    if (i > 0) judge_write_byte(',');
    if (!queue.nodes[i]) {
      judge_write_text("null");
      continue;
    }
    const judge_node node = view(queue.nodes[i]);
    judge_write_integer(node.value);
    for (int side = 0; side < 2; ++side) {
      judge_push(&queue, node.links[side]);
      if (node.links[side]) end = queue.size;
    }
  }
  judge_write_byte(']');
  __builtin_free(queue.nodes);
}
