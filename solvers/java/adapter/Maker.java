package sweepbench;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.List;

/** Makes objects of a solver's class from named values. One that it has no field for is left out. */
final class Maker {
    private final Constructor<?> constructor;
    private final Object[] defaults;
    // For each parameter of the constructor, the index of its value, or -1.
    private final int[] sources;
    private final Field[] fields;

    Maker(Class<?> type, List<String> names) {
        Shape shape = Shape.of(type);
        // A record's fields can be set only by its constructor; otherwise the simplest one will do.
        constructor = nearest(type, type.isRecord() ? shape.fieldCount() : 0);
        Parameter[] parameters = constructor.getParameters();
        defaults = new Object[parameters.length];
        sources = new int[parameters.length];
        for (int i = 0; i < parameters.length; i++) {
            String name = Shape.plain(parameters[i].getName());
            Class<?> wanted = parameters[i].getType();
            boolean isField = shape.field(name) != null && shape.field(name).getType() == wanted;
            sources[i] = isField ? names.indexOf(name) : -1;
            defaults[i] = Array.get(Array.newInstance(wanted, 1), 0);
        }
        fields = new Field[type.isRecord() ? 0 : names.size()];
        for (int i = 0; i < fields.length; i++) {
            fields[i] = shape.field(names.get(i));
        }
    }

    Object make(Object... values) throws ReflectiveOperationException {
        Object[] arguments = new Object[sources.length];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = sources[i] < 0 ? defaults[i] : values[sources[i]];
        }
        Object made = constructor.newInstance(arguments);
        for (int i = 0; i < fields.length; i++) {
            if (fields[i] != null) {
                fields[i].set(made, values[i]);
            }
        }
        return made;
    }

    private static Constructor<?> nearest(Class<?> type, int parameters) {
        Constructor<?> best = null;
        for (Constructor<?> candidate : type.getDeclaredConstructors()) {
            int distance = Math.abs(candidate.getParameterCount() - parameters);
            if (best == null || distance < Math.abs(best.getParameterCount() - parameters)) {
                best = candidate;
            }
        }
        if (best == null || Modifier.isAbstract(type.getModifiers()) || !best.trySetAccessible()) {
            throw new Unusable(type.getName() + " must be a class or a record that can be made.");
        }
        return best;
    }
}
