package sweepbench;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.List;

/** Creates objects of a solver's class from named values, skipping those that it has no field for. */
final class ObjectFactory {
    private final Constructor<?> constructor;
    private final Object[] defaults;
    // For each parameter of the constructor, the index of its value, or -1.
    private final int[] valueIndexes;
    private final Field[] fields;

    ObjectFactory(Class<?> type, List<String> names) {
        Members members = Members.of(type);
        // A record's fields can be set only by its constructor; otherwise the simplest one will do.
        constructor = closestConstructor(type, type.isRecord() ? members.fieldCount() : 0);
        Parameter[] parameters = constructor.getParameters();
        defaults = new Object[parameters.length];
        valueIndexes = new int[parameters.length];
        for (int i = 0; i < parameters.length; i++) {
            String name = Members.normalize(parameters[i].getName());
            Class<?> parameterType = parameters[i].getType();
            boolean isField = members.field(name) != null
                    && members.field(name).getType() == parameterType;
            valueIndexes[i] = isField ? names.indexOf(name) : -1;
            defaults[i] = Array.get(Array.newInstance(parameterType, 1), 0);
        }
        fields = new Field[type.isRecord() ? 0 : names.size()];
        for (int i = 0; i < fields.length; i++) {
            fields[i] = members.field(names.get(i));
        }
    }

    Object create(Object... values) throws ReflectiveOperationException {
        Object[] arguments = new Object[valueIndexes.length];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = valueIndexes[i] < 0 ? defaults[i] : values[valueIndexes[i]];
        }
        Object created = constructor.newInstance(arguments);
        for (int i = 0; i < fields.length; i++) {
            if (fields[i] != null) {
                fields[i].set(created, values[i]);
            }
        }
        return created;
    }

    private static Constructor<?> closestConstructor(Class<?> type, int parameters) {
        Constructor<?> best = null;
        for (Constructor<?> candidate : type.getDeclaredConstructors()) {
            int distance = Math.abs(candidate.getParameterCount() - parameters);
            if (best == null || distance < Math.abs(best.getParameterCount() - parameters)) {
                best = candidate;
            }
        }
        if (best == null || Modifier.isAbstract(type.getModifiers()) || !best.trySetAccessible()) {
            throw new UnusableException(
                    type.getName() + " must be a class or a record that can be made.");
        }
        return best;
    }
}
