import java.util.Scanner;
import java.util.concurrent.Semaphore;

/** Makes the trial that its input names. */
public class Probe {
    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        String trial = in.next();
        int megabytes = trial.equals("room_for_memory") ? in.nextInt() * 3 / 4 : 0;
        byte[][] blocks = new byte[megabytes][1 << 20];
        Semaphore over = new Semaphore(0);
        for (int i = 0; i < 70 && trial.equals("room_for_threads"); i++) {
            new Thread(null, over::acquireUninterruptibly, "idle", 1 << 18).start();
        }
        over.release(70);
        System.out.print(blocks.length == megabytes ? "allowed" : "");
    }
}
