# The built-in languages. To add or change one, put the keys that differ into
# ~/.config/judge/languages.yaml. docs/languages.md explains each key.
version: 1
languages:
  c:
    name: C
    package: gcc
    extensions: [.c]
    headers: [.h]
    tools:
      gcc: &gcc {probe: -v, match: '^COLLECT_LTO_WRAPPER=(.*)/lib(exec)?/gcc/', folder: $1}
    entry: &c_main '\bmain\s*\('
    includes: &c_includes {match: '^\s*#\s*include\s*["<]([^">]+)', file: $1}
    compile: >-
      {gcc} -std=gnu17 -O2 -pipe -static -pthread -DONLINE_JUDGE -idirafter{header_folders}
      -o {bin}/main -x c {sources} -lm
    # Global arrays of over 2 GiB must link, so that they can be judged on the memory they use.
    retry:
      if: relocation truncated to fit
      compile: >-
        {gcc} -std=gnu17 -O2 -pipe -mcmodel=medium -pthread -DONLINE_JUDGE
        -idirafter{header_folders} -o {bin}/main -x c {sources} -lm
    sanitize: >-
      {gcc} -std=gnu17 -O1 -g -no-pie -fsanitize=address,undefined -fno-sanitize-recover=all
      -pthread -DONLINE_JUDGE -idirafter{header_folders} -o {bin}/main
      -x c {sources} -lm
    define: -D{name}
    trace: gcc
    run: "{bin}/main"
    hints: &c_hints
      - if: '::main\S* must return|^RE: exit code'
        source: '^\s*void\s+main\s*\('
        say: write "int main", not "void main", and end it with "return 0;"
      - if: '\b(conio|[Ww]indows|stdafx|pch)\.h: No such file'
        say: that header exists only on Windows; remove it, and calls such as getch() and clrscr()
      - if: '(error|undefined reference).*\b(\w*scanf|\w*printf|gets|fopen|freopen|str[a-z]+)_s\b'
        say: functions that end in _s exist only in Visual Studio; write scanf for scanf_s, without the sizes
    sample: "int main(void) { return 0; }"

  cpp:
    name: C++
    package: g++
    extensions: [.cpp, .cc, .cxx, .c++, .C, .c]
    headers: [.h, .hpp, .hh, .hxx]
    tools: {g++: *gcc}
    entry: *c_main
    includes: *c_includes
    compile: >-
      {g++} -std=gnu++20 -O2 -pipe -static -pthread -DONLINE_JUDGE -idirafter{header_folders}
      -o {bin}/main -x c++ {sources}
    retry:
      if: relocation truncated to fit
      compile: >-
        {g++} -std=gnu++20 -O2 -pipe -mcmodel=medium -pthread -DONLINE_JUDGE
        -idirafter{header_folders} -o {bin}/main -x c++ {sources}
    sanitize: >-
      {g++} -std=gnu++20 -O1 -g -no-pie -fsanitize=address,undefined -fno-sanitize-recover=all
      -D_GLIBCXX_ASSERTIONS -pthread -DONLINE_JUDGE -idirafter{header_folders} -o {bin}/main
      -x c++ {sources}
    newer_standard:
      option: -std=gnu++23
      formats: [icpc, polygon]
      if: '[Cc]\+\+2[3b]|std::.* has no member named|(is not a member of|in namespace) \W*std|\bstd::\S* has not been declared'
    define: -D{name}
    precompile: bits/stdc++.h
    trace: gcc
    run: "{bin}/main"
    out_of_memory: ["instance of 'std::bad_alloc'", "instance of 'St9bad_alloc'"]
    hints: *c_hints
    sample: "#include <new>\nint main() { delete new int; }"

  cpp17:
    like: cpp
    name: C++17
    compile: >-
      {g++} -std=gnu++17 -O2 -pipe -static -pthread -DONLINE_JUDGE -idirafter{header_folders}
      -o {bin}/main -x c++ {sources}
    retry:
      if: relocation truncated to fit
      compile: >-
        {g++} -std=gnu++17 -O2 -pipe -mcmodel=medium -pthread -DONLINE_JUDGE
        -idirafter{header_folders} -o {bin}/main -x c++ {sources}
    sanitize: >-
      {g++} -std=gnu++17 -O1 -g -no-pie -fsanitize=address,undefined -fno-sanitize-recover=all
      -D_GLIBCXX_ASSERTIONS -pthread -DONLINE_JUDGE -idirafter{header_folders} -o {bin}/main
      -x c++ {sources}

  cpp23:
    like: cpp
    name: C++23
    compile: >-
      {g++} -std=gnu++23 -O2 -pipe -static -pthread -DONLINE_JUDGE -idirafter{header_folders}
      -o {bin}/main -x c++ {sources}
    retry:
      if: relocation truncated to fit
      compile: >-
        {g++} -std=gnu++23 -O2 -pipe -mcmodel=medium -pthread -DONLINE_JUDGE
        -idirafter{header_folders} -o {bin}/main -x c++ {sources}
    sanitize: >-
      {g++} -std=gnu++23 -O1 -g -no-pie -fsanitize=address,undefined -fno-sanitize-recover=all
      -D_GLIBCXX_ASSERTIONS -pthread -DONLINE_JUDGE -idirafter{header_folders} -o {bin}/main
      -x c++ {sources}

  python:
    name: Python 3
    package: python3
    extensions: [.py, .py3, .ipynb]
    tools:
      python: &python
        find: python3
        probe: [-I, -c, "import sys; print(sys.version); print('is', sys.executable, 'in', sys.base_prefix, sep='|')"]
        match: '^is\|(.*)\|in\|(.*)'
        path: $1
        folder: $2
    entry: &python_main '__name__\s*==\s*.__main__'
    imports: python
    comments: ["#"]
    encoding_declaration: '^[ \t]*#.*coding[:=][ \t]*([-\w.]+).*'
    compile:
      - "{python}"
      - -ISc
      - |
        import sys
        sys.tracebacklimit = 0
        for name in sys.argv[1:]:
            compile(open(name, "rb").read(), name, "exec")
      - "{sources}"
    trace: python
    run: "{python} -B {src}/{entry}"
    quick_start:
      warm_parent: true
      # Importing these does the same whenever it is done. The parent sees to their random state.
      preload:
        [__future__, array, ast, bisect, collections, copy, dataclasses, datetime, decimal, enum, fractions,
         functools, heapq, itertools, json, math, numpy, operator, queue, random, re, statistics, string,
         threading, types, typing]
    environment: [PYTHONHASHSEED=0, PYTHONUTF8=1, PYTHONINTMAXSTRDIGITS=0]
    out_of_memory: ["\nMemoryError", "_ArrayMemoryError"]
    crash: [Exception in thread]
    uncaught: &python_uncaught ["Traceback (most recent call last)"]
    cannot_start: ["ModuleNotFoundError: ", "ImportError: "]
    hints: &python_hints
      - if: '^EOFError: EOF when reading a line'
        say: input() was called after the input had ended; remove a closing input("Press Enter"), unless the problem sets closing_input
      - if: 'File ".*/(multiprocessing/|concurrent/futures/process\.py)'
        say: a program runs as one process, so it cannot use multiprocessing; call the function directly
      - if: '^WA: (?!the output lacks|the pattern finds)'
        source: '^[^#]*\b(raw_)?input\(\s*f?["''][^"'']'
        say: the prompt in input("...") is part of the output; write input() without one
    sample: import os

  pypy:
    like: python
    name: PyPy
    package: pypy3
    tools: {python: {find: [pypy3, pypy]}}
    quick_start: {}
    # By default its young generation grows with the processor's cache, to hundreds of MiB.
    environment: [PYTHONHASHSEED=0, PYTHONUTF8=1, PYTHONINTMAXSTRDIGITS=0, PYPY_GC_NURSERY=4MB]
    allowance: {extra_memory: 96 MiB}

  python2:
    name: Python 2
    package: python2
    extensions: [.py2, .py]
    first_line: '^#!.*(python|pypy)2'
    tools:
      python:
        find: [python2, python2.7]
        probe: [-Ec, "import sys; print sys.version; print '|'.join(['is', sys.executable, 'in', sys.prefix])"]
        match: '^is\|(.*)\|in\|(.*)'
        path: $1
        folder: $2
    entry: *python_main
    imports: python
    comments: ["#"]
    run: "{python} -B {src}/{entry}"
    out_of_memory: ["\nMemoryError"]
    uncaught: *python_uncaught
    cannot_start: ["ImportError: ", "SyntaxError: "]
    hints: *python_hints
    sample: import os

  java:
    name: Java
    package: default-jdk-headless
    extensions: [.java]
    tools:
      java: &java
        find: java
        probe: -XshowSettings:properties -version
        match: '^\s*java\.home = (.*)'
        path: $1/bin/java
      javac: {<<: *java, path: $1/bin/javac}
    mounts: &java_settings [/etc/java*]
    named_by_class: true
    entry: '\bvoid\s+main\s*\('
    compile: >-
      {javac} -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xss64m
      -encoding UTF-8 -proc:none -d {bin} {sources}
    keep: "*.class"
    # The old generation alone is as large as the limit, so that one array can fill it.
    run: >-
      {java} -XX:+UseSerialGC -XX:-UsePerfData -XX:ActiveProcessorCount=2 -Xlog:disable
      -Xmn32m -Xms40m -Xmx{memory_mib+40}m -Xss{stack_kib}k -XX:MaxJavaStackTraceDepth=32
      -Djava.io.tmpdir={work} -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true -cp {bin} {entry}
    # Before Java 19 only G1 takes the objects of an archive. A short run gains nothing from C2.
    quick_start: &jvm_quick_start
      prepare: /bin/sh archive_jdk.sh {java} {bin} javac
      before: -cp
      options: -XX:-UseSerialGC -XX:+UseG1GC -XX:TieredStopAtLevel=1 -XX:SharedArchiveFile={prepared}/run.jsa
      compile_options: -J-Xlog:disable -J-XX:SharedArchiveFile={prepared}/javac.jsa
      saves: 40ms
    dry_run: --dry-run
    allowance: &jvm_allowance {extra_memory: 112 MiB}
    out_of_memory: &jvm_out_of_memory
      - "OutOfMemoryError: Java heap space"
      - "OutOfMemoryError: Requested array size"
      - "OutOfMemoryError: Required array"
      - "OutOfMemoryError: Cannot reserve"
      - "OutOfMemoryError thrown from"
    crash: [Exception in thread]
    uncaught: &jvm_uncaught ['Exception in thread "main"']
    cannot_start: &jvm_cannot_start
      - "Error: Could not find or load main class"
      - "Error: Main method not found"
      - 'Exception in thread "main" java.lang.NoClassDefFoundError'
    hints:
      - if: 'Could not find or load main class'
        say: a program needs a class with "public static void main(String[] args)"
    sample: "class Main { public static void main(String[] arguments) {} }"

  javascript:
    name: JavaScript
    package: nodejs
    extensions: [.js, .mjs, .cjs]
    tools:
      node: &node
        find: [node, nodejs]
        probe: [-p, "process.version + '|' + process.execPath"]
        match: '^v.*\|(.*)'
        path: $1
    source_if: {match: '^import\s+([^(]*\sfrom\s*)?["'']', file: submission.mjs}
    entry: &node_main 'process\.stdin|/dev/stdin|readFileSync\(0'
    imports:
      match: &node_import '\b(?:require|from|import)\s*\(?\s*["''](\.\.?/[^"'']*)'
      file: [$1, $1.js, $1.json, $1/index.js]
    compile: "{node} --check {main}"
    run: "{node} --max-old-space-size={memory_mib} --stack-size={stack_kib} --stack-trace-limit=3 {src}/{entry}"
    # A snapshot fits one set of options, so these two are beyond any limit that a quick run has.
    quick_start: &node_quick_start
      prepare: >-
        /bin/sh snapshot_node.sh {node} {bin}
        --max-old-space-size=4096 --stack-size=1048576 --no-rehash-snapshot --stack-trace-limit=3
      before: --stack-trace-limit=3
      options: --max-old-space-size=4096 --stack-size=1048576 --no-rehash-snapshot --snapshot-blob={prepared}/run.blob
      saves: 15ms
    # Node does not start if OpenSSL's settings exist and cannot be read, as under Landlock.
    environment: &node_environment [OPENSSL_CONF=/dev/null]
    allowance: &node_allowance {extra_memory: 96 MiB}
    out_of_memory: &node_out_of_memory
      [JavaScript heap out of memory, Array buffer allocation failed, Fatal JavaScript invalid size]
    uncaught: &node_uncaught ["\n    at "]
    cannot_start: &node_cannot_start ["Error: Cannot find module", "Error [ERR_MODULE_NOT_FOUND]"]
    hints: &node_hints
      - if: "ReferenceError: _ is not defined|Cannot find name '_'"
        say: lodash is not installed; use the language's own methods
    sample: process.exitCode = 0

  typescript:
    name: TypeScript
    package: node-typescript
    extensions: [.ts]
    tools: {node: *node, tsc: {probe: -v}, sh: {}}
    entry: *node_main
    imports: {match: *node_import, file: [$1.ts, $1/index.ts]}
    # tsc comes without Node's declarations, and version 4 without the newer library methods.
    # Node finds ENTRY.ts.js when it is told to start ENTRY.ts.
    compile:
      - "{sh}"
      - -ec
      - |
        node=$0 tsc=$1 bin=$2 start=$3 declarations=$4
        shift 4
        printf %s "$declarations" >"$bin/judge.d.ts"
        # A module's names cannot clash with the library's, but only a script can add to its types.
        library='^interface +(Array|String|Number|BigInt|Object|Map|Set|Math)(Constructor)?\b'
        if grep -qE "$library" "$@"; then modules=auto; else modules=force; fi
        # Optimising tsc costs more than so short a run gains.
        "$node" --no-opt "$tsc" --target es2022 --lib esnext --module commonjs --strict false \
          --moduleDetection $modules --esModuleInterop --skipLibCheck --sourceMap --sourceRoot ../src \
          --rootDir . --outDir "$bin" "$bin/judge.d.ts" "$@"
        cp "$bin/${start%.ts}.js" "$bin/$start.js"
      - "{node}"
      - "{tsc}"
      - "{bin}"
      - "{entry}"
      - |
        declare var require: any, module: any, exports: any, process: any, global: any, console: any,
          Buffer: any, performance: any, TextDecoder: any, TextEncoder: any, queueMicrotask: any,
          setTimeout: any, clearTimeout: any, setInterval: any, clearInterval: any, setImmediate: any,
          __dirname: string, __filename: string;
        declare function structuredClone<T>(value: T): T;
        interface Buffer extends Uint8Array { toString(...how: any[]): string; [method: string]: any }
        declare namespace NodeJS {
          type ReadStream = any; type WriteStream = any; type ReadableStream = any;
          type WritableStream = any; type Timeout = any;
        }
        declare module "*";
        declare module "fs" {
          function readFileSync(file: any): Buffer;
          function readFileSync(file: any, encoding: any): string;
          const readFile: any, readSync: any, writeFile: any, writeFileSync: any, writeSync: any,
            appendFileSync: any, openSync: any, closeSync: any, existsSync: any, statSync: any,
            fstatSync: any, createReadStream: any, createWriteStream: any, promises: any;
          type ReadStream = any; type WriteStream = any;
        }
        declare module "readline" {
          interface Interface extends AsyncIterable<string> {
            on(event: string, listener: (line: string) => void): this;
            [method: string]: any;
          }
          type ReadLine = Interface;
          function createInterface(...streams: any[]): Interface;
          const promises: any;
        }
        declare module "node:fs" { export * from "fs" }
        declare module "node:readline" { export * from "readline" }
        interface Es2023<T, Copy> {
          findLast(test: (value: T, index: number, all: Copy) => unknown): T;
          findLastIndex(test: (value: T, index: number, all: Copy) => unknown): number;
          toSorted(compare?: (a: T, b: T) => number): Copy;
          toReversed(): Copy;
          toSpliced(start: number, count?: number, ...values: T[]): Copy;
          with(index: number, value: T): Copy;
        }
        interface Array<T> extends Es2023<T, T[]> {}
        interface ReadonlyArray<T> extends Es2023<T, T[]> {}
        interface Int8Array extends Es2023<number, Int8Array> {}
        interface Uint8Array extends Es2023<number, Uint8Array> {}
        interface Int16Array extends Es2023<number, Int16Array> {}
        interface Uint16Array extends Es2023<number, Uint16Array> {}
        interface Int32Array extends Es2023<number, Int32Array> {}
        interface Uint32Array extends Es2023<number, Uint32Array> {}
        interface Float32Array extends Es2023<number, Float32Array> {}
        interface Float64Array extends Es2023<number, Float64Array> {}
        interface BigInt64Array extends Es2023<bigint, BigInt64Array> {}
        interface BigUint64Array extends Es2023<bigint, BigUint64Array> {}
        interface ObjectConstructor {
          groupBy<T>(values: Iterable<T>, key: (value: T, index: number) => unknown): Record<string, T[]>;
        }
        interface MapConstructor {
          groupBy<K, T>(values: Iterable<T>, key: (value: T, index: number) => K): Map<K, T[]>;
        }
        interface Set<T> extends Record<"union" | "intersection" | "difference" | "symmetricDifference", (other: any) => Set<T>>,
          Record<"isSubsetOf" | "isSupersetOf" | "isDisjointFrom", (other: any) => boolean> {}
        interface IterableIterator<T> extends Partial<Record<"map" | "filter" | "take" | "drop" | "flatMap" |
          "reduce" | "toArray" | "forEach" | "some" | "every" | "find", any>> {}
      - "{sources}"
    keep: ["*.js", "*.map"]
    run: >-
      {node} --max-old-space-size={memory_mib} --stack-size={stack_kib} --stack-trace-limit=3
      --enable-source-maps {bin}/{entry}
    quick_start: *node_quick_start
    environment: *node_environment
    allowance: *node_allowance
    out_of_memory: *node_out_of_memory
    uncaught: *node_uncaught
    cannot_start: *node_cannot_start
    hints: *node_hints
    sample: process.exitCode = 0

  rust:
    name: Rust
    package: rustc
    extensions: [.rs]
    tools:
      rustc: {probe: --print sysroot, match: '^(/.*)', path: $1/bin/rustc}
    entry: '\bfn\s+main\s*\('
    imports: {match: '\bmod\s+(\w+)\s*;', file: [$1.rs, $1/]}
    compile: "{rustc} --edition 2021 -O --crate-name main --cfg online_judge -o {bin}/main {main}"
    run: "{bin}/main"
    out_of_memory: ["memory allocation of "]
    crash: [panicked at]
    hints:
      - if: &no_program does not compile to a program
        say: a program needs "fn main()", and no "crate_type" that makes it a library
      - if: '^(CE: )?error\[E0658\]'
        say: this needs a newer Rust than the judge has, or a nightly one; write it another way
      - if: 'error\[E043[23]\].*(`|crate for )(rand|itertools|proconio|regex|num)\b'
        say: only the standard library is there, and no crates
    sample: "fn main() {}"

  go:
    name: Go
    package: golang-go
    extensions: [.go]
    headers: [.mod]
    module: {file: go.mod, match: '^\s*module\s+"?([^\s"]+)'}
    tools:
      go: {probe: env GOROOT GOVERSION, match: '^(/.*)', path: $1/bin/go}
    entry: '^func\s+main\s*\('
    compile: "{go} build -o {bin}/main {sources}"
    compile_limits: {time: 120s}
    run: "{bin}/main"
    # Through GOPATH a module builds whatever version of Go its go.mod asks for.
    environment:
      [CGO_ENABLED=0, GO111MODULE=off, "GOPATH={src}", GOTOOLCHAIN=local, GOMAXPROCS=2, "GOMEMLIMIT={memory_mib}MiB"]
    allowance: {extra_memory: 16 MiB}
    out_of_memory: ["runtime: out of memory", "runtime: cannot allocate memory"]
    uncaught: ["\ngoroutine "]
    uncaught_code: 2
    hints:
      - {if: *no_program, say: 'a program needs "package main" and "func main()"'}
      - if: 'undefined: (min|max|clear)$|cannot find package "(slices|maps|cmp|iter|math/rand/v2)"|generic function judge_'
        say: the judge's Go is too old for this; min, max, clear, slices, maps and cmp came with Go 1.21
      - if: 'cannot range over .*(type u?int\d*|int constant.*)\)$'
        say: the judge's Go is too old to range over a number, which came with Go 1.22; write "for i := 0; i < n; i++"
      - if: 'cannot find package "(github\.com|golang\.org)/'
        say: only the standard library is there
    sample: "package main\nfunc main() {}"

  kotlin:
    name: Kotlin
    package: kotlin
    extensions: [.kt]
    tools: {kotlinc: {}, java: *java}
    mounts: *java_settings
    entry: '\bfun\s+main\s*\('
    compile: >-
      {kotlinc} -J-Xmx1g -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-PrintWarnings
      -J-Djava.io.tmpdir={work} -include-runtime -d {bin}/main.jar {sources}
    compile_limits: {time: 120s}
    keep: main.jar
    run: >-
      {java} -XX:+UseSerialGC -XX:-UsePerfData -XX:ActiveProcessorCount=2 -Xlog:disable
      -Xmn32m -Xms40m -Xmx{memory_mib+40}m -Xss{stack_kib}k -XX:MaxJavaStackTraceDepth=32
      -Djava.io.tmpdir={work} -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true -jar {bin}/main.jar
    quick_start: {<<: *jvm_quick_start, prepare: "/bin/sh archive_jdk.sh {java} {bin}", before: -jar, compile_options: []}
    dry_run: --dry-run
    allowance: *jvm_allowance
    out_of_memory: *jvm_out_of_memory
    crash: [Exception in thread]
    uncaught: *jvm_uncaught
    cannot_start: *jvm_cannot_start
    hints:
      - if: no main manifest attribute
        say: a program needs one "fun main()"
      - if: >-
          unresolved reference: (\w+OrNull|(sum|min|max)Of|remove(First|Last)|code|digitToInt|(lower|upper)case\w*|readln|appendLine|build(List|Set|Map)|scan|running\w+|ArrayDeque)$
        say: that name may need a newer Kotlin than this one (Debian 12 has 1.3); put a newer kotlinc first on PATH
      - if: 'error: (only safe \(\?\.\)|type mismatch: inferred type is \w+\? but)'
        source: '\.(min|max)(By\s*\{|\(\))'
        say: before Kotlin 1.7 min() and max() may give null; add "!!", or put a newer kotlinc first on PATH
      - if: 'error: expecting an element'
        source: '\.\.<'
        say: '"..<" needs Kotlin 1.9; write "until", or put a newer kotlinc first on PATH'
    sample: "fun main() {}"

  csharp:
    name: C#
    package: mono-mcs
    extensions: [.cs]
    tools: {mcs: {}, mono: {probe: --version}}
    mounts: [/etc/mono]
    entry: '\bMain\s*\('
    edits:
      # mcs miscompiles (a[i], a[j]) = (a[j], a[i]): it assigns the first before it reads the second.
      - match: '(\)\s*=\s*)(?![^;]*(\b(null|default|new)\b|=>|:|[(,]\s*\[))(?=[^;]*[A-Za-z_])(?=\((?:[^(),;]|(\((?:[^();]|(?4))*\)))+,(?:[^();]|(?4))*\)\s*;)'
        replace: $1System.ValueTuple.Create
        everywhere: true
      # mcs lacks "List<int> a = new()" and "is null".
      - {match: '(?<![\w.])([A-Z][\w.]*(?:<[^;={}\n]*>)?)(\s+\w+\s*=\s*new)(?=\s*\()', replace: $1$2 $1, everywhere: true}
      - {match: '\bis\s+null(?=\s*[)&|;?])', replace: == null, everywhere: true}
      - {match: '\bis\s+not\s+null(?=\s*[)&|;?])', replace: "!= null", everywhere: true}
    compile: "{mcs} -optimize+ -codepage:utf8 -define:ONLINE_JUDGE -r:System.Numerics -out:{bin}/main.exe {sources}"
    keep: main.exe
    run: "{mono} {bin}/main.exe"
    allowance: {extra_memory: 48 MiB}
    out_of_memory: [System.OutOfMemoryException]
    uncaught: [Unhandled Exception]
    hints:
      - if: 'error CS(1525|1644|1519|8124|0589)|Internal compiler error|error CS(1061|0117).*`(M(in|ax)By|Order\w*|Chunk|\w+By)''|error CS0246.*`(PriorityQueue|BitOperations)'
        say: if this is newer C#, such as a local function, mcs is too old for it; install the .NET SDK and choose the language dotnet
      - if: '^WA: '
        source: '\]\s*\)\s*=\s*\('
        say: mcs may miscompile an assignment of a tuple to elements, as in (a[i], a[j]) = (…); use a variable, or the language dotnet
    sample: "class Program { static void Main() {} }"

  # It calls the SDK's newest compiler itself, since "dotnet build" takes seconds and wants a network.
  dotnet:
    like: csharp
    name: C# (.NET)
    package: ""  # Debian has none
    tools:
      mcs: {find: []}
      mono: {find: []}
      sh: {}
      dotnet: {probe: --list-sdks, match: '^\S+ \[(.*)/sdk\]', path: $1/dotnet, folder: $1}
    compile:
      - "{sh}"
      - -ec
      - |
        dotnet=$0 bin=$1
        shift
        newest() { ls -d "$@" | sort -V | tail -n 1; }
        library=$(newest "${dotnet%/*}"/packs/Microsoft.NETCore.App.Ref/*)
        printf -- '-r:"%s"\n' "$library"/ref/*/*.dll >"$bin/references"
        printf 'global using System%s;\n' "" .Collections.Generic .IO .Linq .Threading .Threading.Tasks >"$bin/usings.cs"
        printf '{"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": "%s"}}}' \
          "${library##*/}" >"$bin/main.runtimeconfig.json"
        exec "$dotnet" "$(newest "${dotnet%/*}"/sdk/*/Roslyn/bincore/csc.dll)" -nologo -optimize+ -unsafe -debug:embedded \
          -nowarn:105,7022,8632 -define:ONLINE_JUDGE,NET "@$bin/references" "-out:$bin/main.dll" "$bin/usings.cs" "$@"
      - "{dotnet}"
      - "{bin}"
      - "{sources}"
    keep: [main.dll, main.runtimeconfig.json]
    run: "{dotnet} {bin}/main.dll"
    # Write-xor-execute maps a huge shared file, and diagnostics open a socket. The collector
    # cannot see the memory limit, so it is told to keep little garbage.
    environment:
      [DOTNET_EnableWriteXorExecute=0, DOTNET_EnableDiagnostics=0, DOTNET_gcConcurrent=0, DOTNET_GCgen0size=1000000,
       DOTNET_PROCESSOR_COUNT=2, DOTNET_GCConserveMemory=5, DOTNET_TieredPGO=0, DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1]
    allowance: {extra_memory: 64 MiB}
    out_of_memory: [System.OutOfMemoryException, Out of memory.]
    hints: []

  pascal:
    name: Pascal
    package: fp-compiler
    extensions: [.pas, .pp, .dpr]
    headers: [.inc]
    tools: {fpc: {probe: -iW}}
    mounts: [/etc/fpc*.cfg]
    entry: '^\s*[Pp][Rr][Oo][Gg][Rr][Aa][Mm]\s'
    compile: "{fpc} -O2 -Sg -XS -l- -v0ew -dONLINE_JUDGE -FE{bin} -o{bin}/main ./{entry}"
    define: -d{name}
    run: "{bin}/main"
    out_of_memory: [Runtime error 203, EOutOfMemory]
    comments: ["//", "{ }", "(* *)"]
    hints: [{if: *no_program, say: 'a program starts with "program", not "unit" or "library"'}]
    sample: begin end.

  bash:
    name: Bash
    package: bash
    extensions: [.sh, .bash]
    tools: {bash: {probe: --version}}
    comments: ["#"]
    compile: "{bash} -n {main}"
    run: "{bash} {src}/{entry}"
    processes: true
    sample: exit 0

  # The ICPC's programs that build and start themselves. They may call these tools.
  script:
    name: A program with build and run scripts
    package: g++ python3
    scripts: [run, build]
    comments: ["#"]
    tools: {sh: {}, gcc: *gcc, g++: *gcc, python: *python}
    compile:
      - "{sh}"
      - -ec
      - |
        cp -R . "$0"
        cd "$0"
        chmod -R u+w .
        if [ -e build ]; then ./build; fi
        [ -f run ] || { echo "there is no file named run after the build"; exit 1; }
      - "{bin}"
    compile_limits: {time: 120s}
    keep: "*"
    run: ["{sh}", -c, 'exec "$0" "$@"', "{bin}/run"]
    cannot_start: ["ModuleNotFoundError: ", "ImportError: "]
    processes: true
