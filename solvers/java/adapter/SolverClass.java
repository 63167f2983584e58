package sweepbench;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/** The user's class, and the methods of it that the adapter calls. A hook that it lacks is null. */
final class SolverClass {
    final Method nextMove;
    final Method onLoad;
    final Method onStart;
    final Method onEnd;
    final Method onExit;
    private final Constructor<?> constructor;

    /** Choose among the classes of the solver's file. None of its code runs yet. */
    SolverClass(String[] names) throws ClassNotFoundException {
        Class<?> type = choose(names);
        nextMove = nextMoveOf(type);
        onLoad = method(type, "onload", 1);
        if (onLoad != null && !Modifier.isStatic(onLoad.getModifiers())) {
            throw new UnusableException(
                    "OnLoad runs before any solver is made, so it must be static.");
        }
        onStart = hook(type, "onstart");
        onEnd = hook(type, "onend");
        onExit = method(type, "onexit", 0);
        try {
            constructor = type.getDeclaredConstructor();
        } catch (NoSuchMethodException e) {
            throw new UnusableException(type.getName() + " needs a constructor without parameters.");
        }
        constructor.setAccessible(true);
    }

    /** Run the class's static code. */
    void load() throws ClassNotFoundException {
        Class<?> type = constructor.getDeclaringClass();
        Class.forName(type.getName(), true, type.getClassLoader());
    }

    Object newSolver() throws ReflectiveOperationException {
        return constructor.newInstance();
    }

    /** Slower to set up than reflection, but it lets an exception pass uncaught. */
    MethodHandle nextMoveHandle() throws IllegalAccessException {
        MethodHandle handle = MethodHandles.lookup().unreflect(nextMove);
        return Modifier.isStatic(nextMove.getModifiers())
                ? MethodHandles.dropArguments(handle, 0, Object.class) : handle;
    }

    private static Class<?> choose(String[] names) throws ClassNotFoundException {
        List<Class<?>> candidates = new ArrayList<>();
        for (String name : names) {
            Class<?> type = Class.forName(name, false, Thread.currentThread().getContextClassLoader());
            if (!Modifier.isAbstract(type.getModifiers()) && nextMoveOf(type) != null) {
                if (type.getSimpleName().equals("Solver")) {
                    return type;
                }
                candidates.add(type);
            }
        }
        for (Class<?> type : List.copyOf(candidates)) {
            for (Class<?> base = type.getSuperclass(); base != null; base = base.getSuperclass()) {
                candidates.remove(base);
            }
        }
        List<String> found = new ArrayList<>();
        for (Class<?> type : candidates) {
            if (candidates.size() == 1 || Modifier.isPublic(type.getModifiers())) {
                return type; // A file has at most one public class.
            }
            found.add(type.getSimpleName());
        }
        if (found.isEmpty()) {
            throw new UnusableException("The file needs a `public class Solver` with a method "
                    + "`public Move GetNextMove(Cell[][] grid)`.");
        }
        throw new UnusableException("The file has several solvers: " + String.join(", ", found)
                + ". Name one after the file, as in FILE:" + found.get(0) + ".");
    }

    private static Method nextMoveOf(Class<?> type) {
        Method batch = method(type, "getnextmoves", 1);
        Method single = method(type, "getnextmove", 1);
        // A private GetNextMoves beside GetNextMove is its helper, not the entry point.
        boolean useBatch = single == null || batch != null && priority(batch) >= priority(single);
        return useBatch ? batch : single;
    }

    private static Method hook(Class<?> type, String name) {
        Method withArgument = method(type, name, 1);
        return withArgument != null ? withArgument : method(type, name, 0);
    }

    private static Method method(Class<?> type, String name, int parameters) {
        List<Method> all = new ArrayList<>(List.of(type.getMethods()));
        for (Class<?> c = type; c != null && c != Object.class; c = c.getSuperclass()) {
            all.addAll(List.of(c.getDeclaredMethods()));
        }
        Method best = null;
        for (Method method : all) {
            boolean fits = method.getParameterCount() == parameters
                    && Members.normalize(method.getName()).equals(name);
            if (fits && (best == null || priority(method) > priority(best))) {
                best = method;
            }
        }
        if (best != null) {
            best.setAccessible(true);
        }
        return best;
    }

    /** Among overloads, one that takes a grid comes first, and then a public one. */
    private static int priority(Method method) {
        boolean takesGrid = method.getParameterCount() == 1
                && method.getParameterTypes()[0].getName().startsWith("[[");
        return (takesGrid ? 2 : 0) + (Modifier.isPublic(method.getModifiers()) ? 1 : 0);
    }
}
