import org.lwjgl.opengl.Display;
import org.lwjgl.opengl.DisplayMode;

/** A delta-time game behind Display.sync, at the rate in its argument. It prints each dt. */
public class Limited {
    public static void main(String[] arguments) throws Exception {
        int fps = Integer.parseInt(arguments[0]);
        Display.setDisplayMode(new DisplayMode(64, 64));
        Display.create();
        for (long last = System.nanoTime(); !Display.isCloseRequested(); ) {
            Display.update();
            Display.sync(fps);
            long now = System.nanoTime();
            System.out.println("dt ".concat(Double.toString((now - last) / 1e9)));
            last = now;
        }
    }
}
