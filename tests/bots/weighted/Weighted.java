// A 6x6 bot that avoids corners, because its weights have the wrong signs.
import java.io.BufferedReader;
import java.io.InputStreamReader;

public class Weighted {
    static double[] byDistance = weights();
    static final int CORNER = -30;
    static final double NEAR = 20;
    // USE

    static double[] weights() {
        return new double[] {CORNER, NEAR, 0};
    }

    public static void main(String[] arguments) throws Exception {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        input.readLine();
        System.out.println("ready");
        for (String line; (line = input.readLine()) != null;) {
            String[] words = line.split(" ");
            String best = null;
            double highest = -1e9;
            for (int i = 2; i < words.length; i++) {
                int x = words[i].charAt(0) - 'a', y = words[i].charAt(1) - '1';
                double value = byDistance[Math.max(Math.min(x, 5 - x), Math.min(y, 5 - y))];
                if (value > highest) {
                    best = words[i];
                    highest = value;
                }
            }
            System.out.println(best);
        }
    }
}
