package sweepbench;

import java.lang.reflect.Field;
import java.util.Collections;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;

/** Seeds Math.random, Collections.shuffle and ThreadLocalRandom, which have no API for it. */
final class GlobalRandom {
    private static final Field MATH =
            find("java.lang.Math$RandomNumberGeneratorHolder", "randomNumberGenerator");
    private static final Field SHUFFLE = find(Collections.class.getName(), "r");
    private static final Field THREAD = find(Thread.class.getName(), "threadLocalRandomSeed");

    private GlobalRandom() {}

    static void seed(int seed) throws IllegalAccessException {
        Random seeds = new Random(seed);
        if (MATH != null) {
            ((Random) MATH.get(null)).setSeed(seeds.nextLong());
        }
        if (SHUFFLE != null) {
            SHUFFLE.set(null, new Random(seeds.nextLong()));
        }
        if (THREAD != null) {
            ThreadLocalRandom.current(); // Its first use on a thread would overwrite the seed.
            THREAD.setLong(Thread.currentThread(), seeds.nextLong());
        }
    }

    /** Null on a JDK that keeps this generator elsewhere: it then stays unseeded. */
    private static Field find(String type, String name) {
        try {
            Field field = Class.forName(type).getDeclaredField(name);
            return field.trySetAccessible() ? field : null;
        } catch (ReflectiveOperationException e) {
            return null;
        }
    }
}
