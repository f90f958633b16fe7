import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.lwjgl.opengl.Display;
import org.lwjgl.opengl.DisplayMode;

/** Prints how much game time each way of waiting took. See test_runtimes.py. */
public class Game {
    static final long SPAN_MS = (long) (Double.parseDouble(System.getenv("SPAN")) * 1000);

    interface Wait {
        void run() throws Exception;
    }

    static void timed(String name, Wait wait) throws Exception {
        long before = System.nanoTime();
        wait.run();
        System.out.print(name);
        System.out.print(' ');
        System.out.println((System.nanoTime() - before) / 1e9);
    }

    static void play() {
        for (long end = System.currentTimeMillis() + SPAN_MS; System.currentTimeMillis() < end; ) {
            Display.update();
            Display.sync(30);
        }
    }

    static synchronized void monitor() throws Exception {
        Game.class.wait(SPAN_MS);
    }

    public static void main(String[] arguments) throws Exception {
        Wait[] waits = {
            Game::play,
            () -> Thread.sleep(SPAN_MS),
            Game::monitor,
            () -> new Semaphore(0).tryAcquire(SPAN_MS, TimeUnit.MILLISECONDS),
        };
        String[] names = {"Display.sync", "sleep", "wait", "park"};
        Display.setDisplayMode(new DisplayMode(64, 64));
        Display.create();
        Display.update();
        timed("start", () -> {});
        for (int i = 0; i < waits.length; i++) {
            timed(names[i], waits[i]);
        }
        Display.destroy();
    }
}
