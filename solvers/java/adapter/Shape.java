package sweepbench;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/**
 * Makes and reads objects by the names of their fields, in any spelling. The API's types are
 * compiled with the solver, which may have its own instead, so the adapter knows them only this way.
 */
final class Shape {
    private static final Map<Class<?>, Shape> KNOWN = new HashMap<>();

    private final Class<?> type;
    private final Map<String, Field> fields = new HashMap<>();
    private Constructor<?> constructor;
    private String[] parameters;
    private Object[] defaults;

    private Shape(Class<?> type) {
        this.type = type;
        // The JDK's own classes have no loader, and are closed to reflection.
        for (Class<?> c = type; c != null && c.getClassLoader() != null; c = c.getSuperclass()) {
            for (Field field : c.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers()) && field.trySetAccessible()) {
                    fields.putIfAbsent(plain(field.getName()), field);
                }
            }
        }
    }

    static Shape of(Class<?> type) {
        Shape shape = KNOWN.get(type);
        if (shape == null) {
            KNOWN.put(type, shape = new Shape(type));
        }
        return shape;
    }

    /** The spelling that this class takes names in: lower case, without underscores. */
    static String plain(String name) {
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

    /** An object with these values. A name that it has no field for is left out. */
    Object make(Map<String, Object> values) throws ReflectiveOperationException {
        if (constructor == null) {
            chooseConstructor();
        }
        Object[] arguments = defaults.clone();
        for (int i = 0; i < arguments.length; i++) {
            Object value = values.get(parameters[i]);
            arguments[i] = value == null ? defaults[i] : value;
        }
        Object made = constructor.newInstance(arguments);
        if (!type.isRecord()) {
            for (Map.Entry<String, Object> entry : values.entrySet()) {
                Field field = fields.get(entry.getKey());
                if (field != null && (entry.getValue() != null || !field.getType().isPrimitive())) {
                    field.set(made, entry.getValue());
                }
            }
        }
        return made;
    }

    /** The one with the fewest parameters; for a record, whose fields are fixed, the fullest. */
    private void chooseConstructor() {
        int wanted = type.isRecord() ? fields.size() : 0;
        for (Constructor<?> candidate : type.getDeclaredConstructors()) {
            int distance = Math.abs(candidate.getParameterCount() - wanted);
            if (constructor == null || distance < Math.abs(constructor.getParameterCount() - wanted)) {
                constructor = candidate;
            }
        }
        if (constructor == null || Modifier.isAbstract(type.getModifiers())) {
            throw new Unusable(type.getName() + " must be a class or a record that can be made.");
        }
        constructor.setAccessible(true);
        Parameter[] declared = constructor.getParameters();
        parameters = new String[declared.length];
        defaults = new Object[declared.length];
        for (int i = 0; i < declared.length; i++) {
            String name = plain(declared[i].getName());
            Field field = fields.get(name);
            parameters[i] = field != null && field.getType() == declared[i].getType() ? name : "";
            defaults[i] = Array.get(Array.newInstance(declared[i].getType(), 1), 0);
        }
    }
}
