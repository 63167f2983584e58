package sweepbench;

import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import java.util.stream.Collectors;

/** Reads each line as JSON and writes it out again. Lines are UTF-16 in hex, so any text fits. */
final class JsonEcho {
    public static void main(String[] arguments) {
        StringBuilder out = new StringBuilder();
        for (Scanner lines = new Scanner(System.in); lines.hasNextLine(); out.append('\n')) {
            String text = java.nio.ByteBuffer.wrap(HexFormat.of().parseHex(lines.nextLine()))
                    .asCharBuffer().toString();
            try {
                text = write(Json.parse(text));
            } catch (IllegalArgumentException e) {
                text = "refused";
            }
            text.chars().forEach(c -> out.append(HexFormat.of().toHexDigits((char) c)));
        }
        System.out.print(out);
    }

    private static String write(Object value) {
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream().map(e -> write(e.getKey()) + ":" + write(e.getValue()))
                    .collect(Collectors.joining(",", "{", "}"));
        }
        if (value instanceof List<?> list) {
            return list.stream().map(JsonEcho::write).collect(Collectors.joining(",", "[", "]"));
        }
        if (value instanceof String text) {
            StringBuilder quoted = new StringBuilder();
            Json.quote(text, quoted);
            return quoted.toString();
        }
        return String.valueOf(value);
    }
}
