package sweepbench;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The class of a Minesweeper solver's cells: the API's, or one of its own. */
final class CellType {
    private static final List<String> STATES = List.of("hidden", "flagged", "revealed");
    private static final List<String> FIELDS = List.of("x", "y", "state", "value");
    private static final String USE_OURS =
            " Or take our cells, by their full name: `sweepbench.Cell[][] grid`.";
    // Handed to Getters, whose static initialiser can take no argument. A process has one solver.
    private static Members membersToRead;

    final Class<?> type;
    private final Members members;
    private final Map<String, Object> states = new HashMap<>();
    private final ObjectFactory factory;
    private final boolean canDetectWrites;
    // What Value holds on a hidden cell. An int cannot be null.
    private final Integer hiddenValue;

    /** The JIT compiles a handle in a static final field down to a plain read of the field. */
    private static final class Getters {
        static final MethodHandle X = getter("x", int.class);
        static final MethodHandle Y = getter("y", int.class);
        static final MethodHandle STATE = getter("state", Object.class);
        static final MethodHandle VALUE = getter("value", Object.class);

        private static MethodHandle getter(String name, Class<?> result) {
            try {
                return MethodHandles.lookup().unreflectGetter(membersToRead.field(name))
                        .asType(MethodType.methodType(result, Object.class));
            } catch (IllegalAccessException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    CellType(Class<?> type) {
        this.type = type;
        members = Members.of(type);
        membersToRead = members;
        if (members.field("state") == null && members.field("value") == null) {
            throw new UnusableException(
                    type.getName() + " needs the fields X, Y, State and Value of a Cell." + USE_OURS);
        }
        factory = new ObjectFactory(type, FIELDS);
        for (String name : STATES) {
            states.put(name, stateConstant(members.field("state"), name));
        }
        // With a field of the solver's own, there is no telling whether a cell was written to.
        canDetectWrites = members.fieldCount() == FIELDS.size()
                && has("x", int.class) && has("y", int.class)
                && members.field("state") != null && members.field("value") != null;
        hiddenValue = has("value", int.class) ? Integer.valueOf(0) : null;
    }

    /** The solver's own constant for a state of the protocol. */
    Object state(String name) {
        return states.get(name);
    }

    Object create(int x, int y, Object state, Integer value) throws ReflectiveOperationException {
        return factory.create(x, y, state, value == null ? hiddenValue : value);
    }

    /** Whether the cell is certainly just what {@code create} would give. */
    boolean isUnchanged(Object cell, int x, int y, Object state, Object value) throws Throwable {
        // Small Integers are shared objects, so == is enough.
        return canDetectWrites && cell != null
                && (Object) Getters.STATE.invokeExact(cell) == state
                && (Object) Getters.VALUE.invokeExact(cell) == (value == null ? hiddenValue : value)
                && (int) Getters.X.invokeExact(cell) == x
                && (int) Getters.Y.invokeExact(cell) == y;
    }

    private boolean has(String name, Class<?> fieldType) {
        return members.field(name) != null && members.field(name).getType() == fieldType;
    }

    private static Object stateConstant(Field state, String name) {
        if (state == null || !state.getType().isEnum()) {
            return STATES.indexOf(name);
        }
        for (Object constant : state.getType().getEnumConstants()) {
            if (Members.normalize(((Enum<?>) constant).name()).equals(name)) {
                return constant;
            }
        }
        throw new UnusableException(
                state.getType().getName() + " needs Hidden, Flagged and Revealed." + USE_OURS);
    }
}
