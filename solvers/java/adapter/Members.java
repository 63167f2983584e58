package sweepbench;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/**
 * Reads objects by the names of their fields, in any spelling. The API's types are
 * compiled with the solver, which may have its own instead, so the adapter knows them only this way.
 */
final class Members {
    private static final Map<Class<?>, Members> CACHE = new HashMap<>();

    private final Map<String, Field> fields = new HashMap<>();

    private Members(Class<?> type) {
        // The JDK's own classes have no loader, and are closed to reflection.
        for (Class<?> c = type; c != null && c.getClassLoader() != null; c = c.getSuperclass()) {
            for (Field field : c.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers()) && field.trySetAccessible()) {
                    fields.putIfAbsent(normalize(field.getName()), field);
                }
            }
        }
    }

    static Members of(Class<?> type) {
        Members members = CACHE.get(type);
        if (members == null) {
            CACHE.put(type, members = new Members(type));
        }
        return members;
    }

    /** The form in which names are looked up: lower case, without underscores. */
    static String normalize(String name) {
        return name.replace("_", "").toLowerCase(Locale.ROOT);
    }

    Field field(String name) {
        return fields.get(name);
    }

    int fieldCount() {
        return fields.size();
    }

    /** The field's value, or null if there is no such field. */
    Object read(Object target, String name) throws IllegalAccessException {
        Field field = fields.get(name);
        return field == null ? null : field.get(target);
    }
}
