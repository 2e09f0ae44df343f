// ---
// entry: JudgeDriver
// checks_signature: true
// prelude: "import java.util.*; import java.util.function.*; import java.util.stream.*; import java.math.*;"
// prelude_unless: '^\s*import\s'
// ---
/**
 * Calls the contestant's method with the test's arguments, and writes what it returns. Every
 * class is named in full, because the contestant may have one of the same short name.
 */
class JudgeDriver {
    private static final java.lang.String FUNCTION = "@FUNCTION@";
    private static final java.lang.String ARGUMENT_TYPES = "@ARGUMENT_TYPES@";
    private static final java.lang.String RETURN_TYPE = "@RETURN_TYPE@";
    private static final java.lang.String CLASSES = "@CLASSES@";

    private static byte[] input;
    private static int position = 0;

    public static void main(java.lang.String[] unused) throws java.lang.Throwable {
        input = new byte[java.lang.System.in.available() + 1];
        for (int count = 0, done = 0; count >= 0; done += count) {
            count = java.lang.System.in.read(input, done, java.lang.Math.min(input.length - done, 1 << 16));
        }
        java.lang.String[] types = ARGUMENT_TYPES.isEmpty() ? new java.lang.String[0] : ARGUMENT_TYPES.split(", ");
        java.lang.reflect.Method method = findMethod(types);
        method.setAccessible(true);
        // A search for a failing input asks for many calls in one process, and the check of the
        // signature after compiling for none.
        java.lang.String wanted = java.lang.System.getenv("JUDGE_CALLS");
        try (java.io.OutputStream output = new java.io.FileOutputStream("/dev/fd/3")) {
            for (int left = wanted == null ? 1 : java.lang.Integer.parseInt(wanted); left > 0; left--) {
                output.write(call(method, left == 1).append('\n').toString().getBytes("UTF-8"));
            }
        }
        java.lang.System.out.flush();
        java.lang.Runtime.getRuntime().halt(0);
    }

    private static java.lang.StringBuilder call(java.lang.reflect.Method method, boolean isLast)
            throws java.lang.Throwable {
        java.lang.reflect.Type[] types = method.getGenericParameterTypes();
        java.lang.Object[] arguments = new java.lang.Object[types.length];
        for (int i = 0; i < types.length; i++) arguments[i] = read(types[i]);
        if (isLast) input = null;

        java.lang.StringBuilder result = new java.lang.StringBuilder();
        try {
            write(method.invoke(newOwner(method), arguments), RETURN_TYPE, result);
        } catch (java.lang.reflect.InvocationTargetException wrapper) {
            throw withoutDriverFrames(wrapper.getCause());
        }
        return result;
    }

    /** Of overloads, the one most like the signature; of classes, Solution. */
    private static java.lang.reflect.Method findMethod(java.lang.String[] types) throws java.lang.Exception {
        java.lang.reflect.Method best = null;
        int bestRank = -1;
        for (java.lang.String name : CLASSES.split(", ")) {
            java.lang.Class<?> owner;
            try {
                owner = java.lang.Class.forName(name, false, JudgeDriver.class.getClassLoader());
            } catch (java.lang.ClassNotFoundException local) {
                continue;
            }
            for (java.lang.reflect.Method method : owner.getDeclaredMethods()) {
                if (!method.getName().equals(FUNCTION) || method.getParameterCount() != types.length) continue;
                if (!canReturn(method.getGenericReturnType(), RETURN_TYPE)) continue;
                int rank = owner.getSimpleName().equals("Solution") ? 1000 : 0;
                if (java.lang.reflect.Modifier.isPublic(method.getModifiers())) rank += 1;
                for (int i = 0; i < types.length; i++) {
                    java.lang.Class<?> own = method.getParameterTypes()[i];
                    if (own.getSimpleName().replace("boolean", "bool").equalsIgnoreCase(types[i])) rank += 2;
                    if (!canHold(method.getGenericParameterTypes()[i], types[i])) rank -= 10000;
                }
                if (rank > bestRank) {
                    best = method;
                    bestRank = rank;
                }
            }
        }
        if (best == null) {
            java.lang.System.err.println("the method must be @SIGNATURE@");
            java.lang.System.exit(1);
        }
        return best;
    }

    private static java.lang.String elementOf(java.lang.String type) {
        return type.substring(0, type.length() - "[]".length());
    }

    private static boolean isOneOf(java.lang.reflect.Type own, java.lang.String names) {
        return java.util.Arrays.asList(names.split(" ")).contains(own.getTypeName().replace("java.lang.", ""));
    }

    /** Whether read() can give a parameter every value of the signature's type. */
    private static boolean canHold(java.lang.reflect.Type own, java.lang.String type) {
        if (type.equals("string")) return isOneOf(own, "String CharSequence Object char Character char[]");
        if (type.equals("bool")) return isOneOf(own, "boolean Boolean");
        if (type.equals("double")) return isOneOf(own, "double Double");
        if (type.equals("long")) return isOneOf(own, "long Long double Double");
        if (type.equals("int")) return isOneOf(own, "int Integer long Long double Double");
        if (own instanceof java.lang.reflect.ParameterizedType) {
            java.lang.reflect.ParameterizedType list = (java.lang.reflect.ParameterizedType) own;
            return ((java.lang.Class<?>) list.getRawType()).isAssignableFrom(java.util.ArrayList.class)
                    && canHold(list.getActualTypeArguments()[0], elementOf(type));
        }
        return own instanceof java.lang.Class && ((java.lang.Class<?>) own).isArray()
                && canHold(((java.lang.Class<?>) own).getComponentType(), elementOf(type));
    }

    /** False only where no value of the method's type could be right. */
    private static boolean canReturn(java.lang.reflect.Type own, java.lang.String type) {
        boolean isArray = type.endsWith("[]");
        if (own instanceof java.lang.reflect.ParameterizedType) {
            java.lang.reflect.ParameterizedType generic = (java.lang.reflect.ParameterizedType) own;
            return !java.util.Collection.class.isAssignableFrom((java.lang.Class<?>) generic.getRawType())
                    || isArray && canReturn(generic.getActualTypeArguments()[0], elementOf(type));
        }
        if (own == char[].class && type.equals("string")) return true;
        if (own instanceof java.lang.Class && ((java.lang.Class<?>) own).isArray()) {
            return isArray && canReturn(((java.lang.Class<?>) own).getComponentType(), elementOf(type));
        }
        if (isOneOf(own, "String char Character")) return type.equals("string");
        if (isOneOf(own, "boolean Boolean")) return type.equals("bool");
        if (isOneOf(own, "int Integer long Long double Double float Float")) {
            return type.equals("int") || type.equals("long") || type.equals("double");
        }
        return own != void.class;
    }

    private static java.lang.Object newOwner(java.lang.reflect.Method method) throws java.lang.Exception {
        if (java.lang.reflect.Modifier.isStatic(method.getModifiers())) return null;
        java.lang.reflect.Constructor<?> constructor = method.getDeclaringClass().getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }

    private static java.lang.Throwable withoutDriverFrames(java.lang.Throwable error) {
        java.lang.StackTraceElement[] frames = error.getStackTrace();
        int own = 0;
        while (own < frames.length && !frames[own].getClassName().startsWith("jdk.internal.reflect")) own++;
        error.setStackTrace(java.util.Arrays.copyOf(frames, own));
        return error;
    }

    private static byte peek() {
        while (input[position] <= ' ' || input[position] == ',') position++;
        return input[position];
    }

    /** The judge has checked the input against the signature, so this expects no faults. */
    private static java.lang.Object read(java.lang.reflect.Type type) {
        if (peek() == '[') return readArray(type);
        if (peek() == '"') {
            java.lang.String text = readString();
            if (type == char.class || type == java.lang.Character.class) return text.charAt(0);
            return type == char[].class ? text.toCharArray() : text;
        }
        if (type == int.class || type == java.lang.Integer.class) return (int) readLong();
        if (type == long.class || type == java.lang.Long.class) return readLong();
        int start = position;
        while (input[position] > ' ' && input[position] != ',' && input[position] != ']') position++;
        java.lang.String word = decode(start);
        if (type == boolean.class || type == java.lang.Boolean.class) return java.lang.Boolean.valueOf(word);
        return java.lang.Double.valueOf(word);
    }

    private static long readLong() {
        long sign = peek() == '-' ? -1 : 1;
        if (sign < 0) position++;
        long value = 0;
        while (input[position] >= '0' && input[position] <= '9') value = 10 * value + input[position++] - '0';
        return sign * value;
    }

    /** Counted first, so that reading takes little more memory than the array itself. */
    private static int countElements() {
        if (peek() == ']') return 0;
        int count = 1;
        boolean inString = false;
        for (int i = position, depth = 0; depth >= 0; i++) {
            if (input[i] == '\\') i++;
            else if (input[i] == '"') inString = !inString;
            else if (inString) continue;
            else if (input[i] == '[') depth++;
            else if (input[i] == ']') depth--;
            else if (input[i] == ',' && depth == 0) count++;
        }
        return count;
    }

    private static java.lang.Object readArray(java.lang.reflect.Type type) {
        boolean isList = type instanceof java.lang.reflect.ParameterizedType;
        java.lang.reflect.Type elementType = isList
                ? ((java.lang.reflect.ParameterizedType) type).getActualTypeArguments()[0]
                : ((java.lang.Class<?>) type).getComponentType();
        position++;
        int count = countElements();
        java.lang.Object array = java.lang.reflect.Array.newInstance(
                isList ? java.lang.Object.class : (java.lang.Class<?>) elementType, count);
        for (int i = 0; i < count; i++) {
            if (elementType == int.class) ((int[]) array)[i] = (int) readLong();
            else if (elementType == long.class) ((long[]) array)[i] = readLong();
            else java.lang.reflect.Array.set(array, i, read(elementType));
        }
        peek();
        position++;
        return isList ? new java.util.ArrayList<>(java.util.Arrays.asList((java.lang.Object[]) array)) : array;
    }

    private static java.lang.String decode(int start) {
        return new java.lang.String(input, start, position - start, java.nio.charset.StandardCharsets.UTF_8);
    }

    private static java.lang.String readString() {
        java.lang.StringBuilder text = new java.lang.StringBuilder();
        while (true) {
            int start = ++position;
            while (input[position] != '"' && input[position] != '\\') position++;
            text.append(decode(start));
            if (input[position++] == '"') return text.toString();
            if (input[position] == 'u') {
                position += 5;
                text.append((char) java.lang.Integer.parseInt(decode(position - 4), 16));
                position--;
            } else {
                text.append("\b\f\n\r\t\"\\/".charAt("bfnrt\"\\/".indexOf(input[position])));
            }
        }
    }

    private static void write(java.lang.Object value, java.lang.String type, java.lang.StringBuilder out) {
        if (value instanceof char[] && type.equals("string")) value = new java.lang.String((char[]) value);
        if (value instanceof java.util.Collection) value = ((java.util.Collection<?>) value).toArray();
        if (value != null && value.getClass().isArray()) {
            java.lang.String element = type.endsWith("[]") ? elementOf(type) : type;
            out.append('[');
            for (int i = 0; i < java.lang.reflect.Array.getLength(value); i++) {
                if (i > 0) out.append(',');
                write(java.lang.reflect.Array.get(value, i), element, out);
            }
            out.append(']');
        } else if (value instanceof java.lang.CharSequence || value instanceof java.lang.Character) {
            out.append('"');
            for (char letter : value.toString().toCharArray()) {
                if (letter == '"' || letter == '\\') out.append('\\');
                if (letter < ' ') out.append(java.lang.String.format("\\u%04x", (int) letter));
                else out.append(letter);
            }
            out.append('"');
        } else {
            out.append(value);
        }
    }
}
