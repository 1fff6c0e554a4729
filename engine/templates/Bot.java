// A Reversi bot for all three boards, in the `line` protocol. The judge builds and runs this file.
// The judge reads moves from standard output, so print debugging text to System.err.
import java.util.List;
import java.util.Random;
import java.util.Scanner;

public class Bot {
    // Scores a move: higher is better. To improve the bot, start by changing this method.
    // `cells` is the board, row by row, with X, O or - for each cell.
    static int value(String game, String cells, char me, String move) {
        if (game.equals("hex")) {
            return move.equals("pass") ? -10 : 0;
        }
        int last = game.equals("6x6") ? 5 : 7;
        int column = move.charAt(0) - 'a', row = move.charAt(1) - '1';
        int fromCorner = Math.max(Math.min(column, last - column), Math.min(row, last - row));
        return fromCorner == 0 ? 10 : fromCorner == 1 ? -5 : 0;
    }

    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        String[] terms = input.nextLine().split(" ");
        // Random numbers break ties. Using the judge's seed makes the games repeatable.
        Random chance = new Random(Long.parseLong(terms[1]));
        System.out.println("ready");

        while (input.hasNextLine()) {
            // Each line has the board, the side to move, and then the legal moves.
            List<String> turn = List.of(input.nextLine().split(" "));
            String best = null;
            int highest = Integer.MIN_VALUE;
            for (String move : turn.subList(2, turn.size())) {
                int value = 16 * value(terms[0], turn.get(0), turn.get(1).charAt(0), move);
                value += chance.nextInt(16);
                if (value > highest) {
                    best = move;
                    highest = value;
                }
            }
            System.out.println(best);
        }
    }
}
