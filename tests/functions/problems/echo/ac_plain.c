typedef struct {
  int sum;
  char* label;
} Echo;

Echo* echoCreate(int start, char* label) {
  Echo* obj = malloc(sizeof(Echo));
  *obj = (Echo){start, label};
  return obj;
}

void echoAdd(Echo* obj, int x) { obj->sum += x; }
int echoTotal(const Echo* obj) { return obj->sum; }
const char* echoGetLabel(Echo* obj) { return obj->label; }
bool echoEchoBool(Echo* obj, bool a) { return a; }
char echoEchoChar(Echo* obj, char a) { return a; }
struct ListNode* echoEchoList(Echo* obj, struct ListNode* a) { return a; }
struct StringToIntMap* echoEchoMap(Echo* obj, struct StringToIntMap* a) { return a; }

int64_t* echoEchoLongs(Echo* obj, int64_t* a, int aSize, int* retSize) {
  *retSize = aSize;
  return a;
}

double** echoEchoDoubles(Echo* obj, double** a, int aSize, int* aColSize, int* retSize,
                         int** retColSize) {
  *retSize = aSize;
  *retColSize = aColSize;
  return a;
}

char** echoEchoChars(Echo* obj, char** a, int aSize, int* aColSize, int** retColSize, int* retSize) {
  *retSize = aSize;
  *retColSize = aColSize;
  return a;
}

char** echoEchoStrings(Echo* obj, const char* const* a, int aSize, int* retSize) {
  *retSize = aSize;
  return (char**)a;
}

struct ListNode** echoEchoLists(Echo* obj, struct ListNode** a, int aSize, int* retSize) {
  *retSize = aSize;
  return a;
}

struct TreeNode* echoEchoTree(Echo* obj, struct TreeNode* a) {
  if (!a) return NULL;
  struct TreeNode* copy = malloc(sizeof *copy);
  *copy = (struct TreeNode){a->val, echoEchoTree(obj, a->left), echoEchoTree(obj, a->right)};
  free(a);
  return copy;
}

struct IntToStringArrayMap* echoEchoNested(Echo* obj, struct IntToStringArrayMap* a) {
  static struct IntToStringArrayMap copy;
  copy = (struct IntToStringArrayMap){a->size, a->keys, a->values, a->valuesColSize};
  return &copy;
}

void echoFree(Echo* obj) {
  free(obj->label);
  free(obj);
}
