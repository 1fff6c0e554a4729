import java.lang.management.ManagementFactory;
import java.util.Scanner;

/** A bot for the benchmark that spends a known CPU time on each move. */
public class Spend {
    public static void main(String[] arguments) {
        var threads = ManagementFactory.getThreadMXBean();
        var input = new Scanner(System.in);
        long nanoseconds = Long.parseLong(arguments[0]) * 1_000_000;
        input.nextLine().split(" ");
        threads.getCurrentThreadCpuTime();
        System.out.println("ready");
        while (true) {
            long end = threads.getCurrentThreadCpuTime() + nanoseconds;
            String move = input.nextLine().split(" ")[2];
            while (threads.getCurrentThreadCpuTime() < end) {}
            System.out.println(move);
        }
    }
}
