package sweepbench;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads JSON into maps, lists, strings, longs, doubles, booleans and null, and quotes strings. */
final class Json {
    private static final int MAX_DEPTH = 200;
    private static final int MAX_LONG_DIGITS = 18;

    private final String text;
    private int offset;

    private Json(String text) {
        this.text = text;
    }

    /** Throws IllegalArgumentException for anything that is not one JSON value. */
    static Object parse(String text) {
        Json reader = new Json(text);
        Object value = reader.value(0);
        reader.skipSpace();
        reader.require(reader.offset == text.length());
        return value;
    }

    static void quote(String text, StringBuilder out) {
        out.append('"');
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '"' || c == '\\') {
                out.append('\\').append(c);
            } else if (c < ' ') {
                out.append(c < 16 ? "\\u000" : "\\u00").append(Integer.toHexString(c));
            } else {
                out.append(c);
            }
        }
        out.append('"');
    }

    static int integer(Object value) {
        return ((Number) value).intValue();
    }

    private Object value(int depth) {
        require(depth <= MAX_DEPTH);
        skipSpace();
        return switch (peek()) {
            case '{' -> object(depth);
            case '[' -> array(depth);
            case '"' -> string();
            case 't' -> literal("true", true);
            case 'f' -> literal("false", false);
            case 'n' -> literal("null", null);
            default -> number();
        };
    }

    private Map<String, Object> object(int depth) {
        Map<String, Object> members = new LinkedHashMap<>();
        offset++;
        if (!acceptToken('}')) {
            do {
                String name = string();
                require(acceptToken(':'));
                members.put(name, value(depth + 1));
            } while (acceptToken(','));
            require(acceptToken('}'));
        }
        return members;
    }

    private List<Object> array(int depth) {
        List<Object> items = new ArrayList<>();
        offset++;
        if (!acceptToken(']')) {
            do {
                items.add(value(depth + 1));
            } while (acceptToken(','));
            require(acceptToken(']'));
        }
        return items;
    }

    private String string() {
        require(acceptToken('"'));
        StringBuilder unescaped = null;
        int start = offset;
        while (peek() != '"') {
            require(peek() >= ' ');
            if (text.charAt(offset++) == '\\') {
                unescaped = unescaped == null ? new StringBuilder() : unescaped;
                unescaped.append(text, start, offset - 1).append(escape());
                start = offset;
            }
        }
        String rest = text.substring(start, offset++);
        return unescaped == null ? rest : unescaped.append(rest).toString();
    }

    private char escape() {
        if (!accept('u')) {
            int which = "\"\\/bfnrt".indexOf(peek());
            require(which >= 0);
            offset++;
            return "\"\\/\b\f\n\r\t".charAt(which);
        }
        int code = 0;
        for (int i = 0; i < 4; i++, offset++) {
            int digit = peek() < 128 ? Character.digit(peek(), 16) : -1;
            require(digit >= 0);
            code = code * 16 + digit;
        }
        return (char) code;
    }

    private Object number() {
        int start = offset;
        accept('-');
        if (!accept('0')) {
            digits();
        }
        int integerEnd = offset;
        if (accept('.')) {
            digits();
        }
        if (accept('e') || accept('E')) {
            if (!accept('+')) {
                accept('-');
            }
            digits();
        }
        if (offset == integerEnd && offset - start <= MAX_LONG_DIGITS) {
            return Long.parseLong(text, start, offset, 10);
        }
        return Double.parseDouble(text.substring(start, offset));
    }

    private void digits() {
        int start = offset;
        while (peek() >= '0' && peek() <= '9') {
            offset++;
        }
        require(offset > start);
    }

    private Object literal(String spelling, Object value) {
        require(text.startsWith(spelling, offset));
        offset += spelling.length();
        return value;
    }

    /** The next character; past the end, one that nothing accepts. */
    private char peek() {
        return offset < text.length() ? text.charAt(offset) : '\0';
    }

    private boolean accept(char expected) {
        if (peek() != expected) {
            return false;
        }
        offset++;
        return true;
    }

    private boolean acceptToken(char expected) {
        skipSpace();
        return accept(expected);
    }

    private void skipSpace() {
        for (char c = peek(); c == ' ' || c == '\t' || c == '\r' || c == '\n'; c = peek()) {
            offset++;
        }
    }

    private void require(boolean condition) {
        if (!condition) {
            throw new IllegalArgumentException("Not JSON at character " + offset);
        }
    }
}
