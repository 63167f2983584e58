package sweepbench;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads JSON into maps, lists, strings, longs, doubles, booleans and null, and quotes strings. */
final class Json {
    private static final int DEEPEST = 200;
    private static final int LONG_DIGITS = 18;

    private final String text;
    private int at;

    private Json(String text) {
        this.text = text;
    }

    /** Throws IllegalArgumentException for anything that is not one JSON value. */
    static Object parse(String text) {
        Json reader = new Json(text);
        Object value = reader.value(0);
        reader.skipSpace();
        reader.require(reader.at == text.length());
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
        require(depth <= DEEPEST);
        skipSpace();
        return switch (peek()) {
            case '{' -> object(depth);
            case '[' -> array(depth);
            case '"' -> string();
            case 't' -> word("true", true);
            case 'f' -> word("false", false);
            case 'n' -> word("null", null);
            default -> number();
        };
    }

    private Map<String, Object> object(int depth) {
        Map<String, Object> members = new LinkedHashMap<>();
        at++;
        if (!token('}')) {
            do {
                String name = string();
                require(token(':'));
                members.put(name, value(depth + 1));
            } while (token(','));
            require(token('}'));
        }
        return members;
    }

    private List<Object> array(int depth) {
        List<Object> items = new ArrayList<>();
        at++;
        if (!token(']')) {
            do {
                items.add(value(depth + 1));
            } while (token(','));
            require(token(']'));
        }
        return items;
    }

    private String string() {
        require(token('"'));
        StringBuilder unescaped = null;
        int start = at;
        while (peek() != '"') {
            require(peek() >= ' ');
            if (text.charAt(at++) == '\\') {
                unescaped = unescaped == null ? new StringBuilder() : unescaped;
                unescaped.append(text, start, at - 1).append(escape());
                start = at;
            }
        }
        String rest = text.substring(start, at++);
        return unescaped == null ? rest : unescaped.append(rest).toString();
    }

    private char escape() {
        if (!take('u')) {
            int which = "\"\\/bfnrt".indexOf(peek());
            require(which >= 0);
            at++;
            return "\"\\/\b\f\n\r\t".charAt(which);
        }
        int code = 0;
        for (int i = 0; i < 4; i++, at++) {
            int digit = peek() < 128 ? Character.digit(peek(), 16) : -1;
            require(digit >= 0);
            code = code * 16 + digit;
        }
        return (char) code;
    }

    private Object number() {
        int start = at;
        take('-');
        if (!take('0')) {
            digits();
        }
        int wholeEnd = at;
        if (take('.')) {
            digits();
        }
        if (take('e') || take('E')) {
            if (!take('+')) {
                take('-');
            }
            digits();
        }
        if (at == wholeEnd && at - start <= LONG_DIGITS) {
            return Long.parseLong(text, start, at, 10);
        }
        return Double.parseDouble(text.substring(start, at));
    }

    private void digits() {
        int start = at;
        while (peek() >= '0' && peek() <= '9') {
            at++;
        }
        require(at > start);
    }

    private Object word(String spelling, Object value) {
        require(text.startsWith(spelling, at));
        at += spelling.length();
        return value;
    }

    /** The next character; past the end, one that nothing accepts. */
    private char peek() {
        return at < text.length() ? text.charAt(at) : '\0';
    }

    private boolean take(char wanted) {
        if (peek() != wanted) {
            return false;
        }
        at++;
        return true;
    }

    private boolean token(char wanted) {
        skipSpace();
        return take(wanted);
    }

    private void skipSpace() {
        for (char c = peek(); c == ' ' || c == '\t' || c == '\r' || c == '\n'; c = peek()) {
            at++;
        }
    }

    private void require(boolean holds) {
        if (!holds) {
            throw new IllegalArgumentException("Not JSON at character " + at);
        }
    }
}
