/**
 * Calls the contestant's method with the test's arguments, and writes what it returns. Every
 * class is named in full, because the contestant may have one of the same short name.
 */
public class JudgeDriver {
    private static final java.lang.String FUNCTION = "@FUNCTION@";
    private static final java.lang.String ARGUMENT_TYPES = "@ARGUMENT_TYPES@";
    private static final java.lang.String CLASSES = "@CLASSES@";

    private static java.lang.String input;
    private static int position = 0;

    public static void main(java.lang.String[] unused) throws java.lang.Throwable {
        input = new java.lang.String(java.lang.System.in.readAllBytes(), "UTF-8");
        java.lang.String[] types = ARGUMENT_TYPES.isEmpty() ? new java.lang.String[0] : ARGUMENT_TYPES.split(", ");
        java.lang.reflect.Method method = findMethod(types);
        java.lang.Object[] arguments = new java.lang.Object[types.length];
        for (int i = 0; i < types.length; i++) arguments[i] = read(method.getGenericParameterTypes()[i]);
        input = null;

        java.lang.StringBuilder result = new java.lang.StringBuilder();
        try {
            method.setAccessible(true);
            write(method.invoke(newOwner(method), arguments), result);
        } catch (java.lang.reflect.InvocationTargetException wrapper) {
            throw withoutDriverFrames(wrapper.getCause());
        }
        try (java.io.OutputStream output = new java.io.FileOutputStream("/dev/fd/3")) {
            output.write(result.append('\n').toString().getBytes("UTF-8"));
        }
        java.lang.System.out.flush();
        java.lang.Runtime.getRuntime().halt(0);
    }

    /** Of overloads, the one most like the signature; of classes, Solution. */
    private static java.lang.reflect.Method findMethod(java.lang.String[] types) throws java.lang.Exception {
        java.lang.reflect.Method best = null;
        int bestRank = -1;
        for (java.lang.String name : CLASSES.split(", ")) {
            java.lang.Class<?> owner = java.lang.Class.forName(name, false, JudgeDriver.class.getClassLoader());
            for (java.lang.reflect.Method method : owner.getDeclaredMethods()) {
                if (!method.getName().equals(FUNCTION) || method.getParameterCount() != types.length) continue;
                int rank = owner.getSimpleName().equals("Solution") ? 1000 : 0;
                if (java.lang.reflect.Modifier.isPublic(method.getModifiers())) rank += 1;
                for (int i = 0; i < types.length; i++) {
                    java.lang.String own = method.getParameterTypes()[i].getSimpleName();
                    if (own.replace("boolean", "bool").equalsIgnoreCase(types[i])) rank += 2;
                }
                if (rank > bestRank) {
                    best = method;
                    bestRank = rank;
                }
            }
        }
        if (best == null) throw new java.lang.NoSuchMethodException(FUNCTION + "(" + ARGUMENT_TYPES + ")");
        return best;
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

    private static char peek() {
        while (input.charAt(position) <= ' ' || input.charAt(position) == ',') position++;
        return input.charAt(position);
    }

    /** The judge has checked the input against the signature, so this expects no faults. */
    private static java.lang.Object read(java.lang.reflect.Type type) {
        if (peek() == '[') return readArray(type);
        if (peek() == '"') {
            java.lang.String text = readString();
            if (type == char.class || type == java.lang.Character.class) return text.charAt(0);
            return type == char[].class ? text.toCharArray() : text;
        }
        int start = position;
        while (position < input.length() && input.charAt(position) > ' ' && ",]".indexOf(input.charAt(position)) < 0) position++;
        java.lang.String word = input.substring(start, position);
        if (type == int.class || type == java.lang.Integer.class) return java.lang.Integer.valueOf(word);
        if (type == long.class || type == java.lang.Long.class) return java.lang.Long.valueOf(word);
        if (type == float.class || type == java.lang.Float.class) return java.lang.Float.valueOf(word);
        if (type == boolean.class || type == java.lang.Boolean.class) return java.lang.Boolean.valueOf(word);
        return java.lang.Double.valueOf(word);
    }

    private static java.lang.Object readArray(java.lang.reflect.Type type) {
        java.lang.reflect.Type elementType = type instanceof java.lang.reflect.ParameterizedType
                ? ((java.lang.reflect.ParameterizedType) type).getActualTypeArguments()[0]
                : ((java.lang.Class<?>) type).getComponentType();
        java.util.ArrayList<java.lang.Object> elements = new java.util.ArrayList<>();
        for (position++; peek() != ']'; ) elements.add(read(elementType));
        position++;
        if (!(type instanceof java.lang.Class)) return elements;
        java.lang.Object array = java.lang.reflect.Array.newInstance((java.lang.Class<?>) elementType, elements.size());
        for (int i = 0; i < elements.size(); i++) java.lang.reflect.Array.set(array, i, elements.get(i));
        return array;
    }

    private static java.lang.String readString() {
        java.lang.StringBuilder text = new java.lang.StringBuilder();
        for (position++; input.charAt(position) != '"'; position++) {
            char letter = input.charAt(position);
            if (letter != '\\') {
                text.append(letter);
            } else if (input.charAt(++position) == 'u') {
                text.append((char) java.lang.Integer.parseInt(input.substring(position + 1, position + 5), 16));
                position += 4;
            } else {
                text.append("\b\f\n\r\t\"\\/".charAt("bfnrt\"\\/".indexOf(input.charAt(position))));
            }
        }
        position++;
        return text.toString();
    }

    private static void write(java.lang.Object value, java.lang.StringBuilder out) {
        if (value instanceof java.util.Collection) value = ((java.util.Collection<?>) value).toArray();
        if (value != null && value.getClass().isArray()) {
            out.append('[');
            for (int i = 0; i < java.lang.reflect.Array.getLength(value); i++) {
                if (i > 0) out.append(',');
                write(java.lang.reflect.Array.get(value, i), out);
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
