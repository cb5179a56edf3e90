/* A small 2048 for testing `2048 compare`. Each argument is a switch, for a layout or a bug. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/select.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

enum { UP, LEFT, DOWN, RIGHT, ENTER, QUIT, OTHER, IDLE };

static char **switches;
static int board[16], score, has_moved_by_itself, timeouts;

static int has(const char *name) {
    for (char **word = switches; *word; word++)
        if (!strcmp(*word, name)) return 1;
    return 0;
}

static int next_key(int times_out) {
    fd_set input;
    struct timeval wait = {2, 0};
    char c;
    fflush(stdout);
    FD_ZERO(&input);
    FD_SET(0, &input);
    if (times_out && has("clock-timer")) {
        for (clock_t start = clock(); !select(1, &input, NULL, NULL, &(struct timeval){0, 0}); FD_SET(0, &input))
            if (clock() - start > 3 * CLOCKS_PER_SEC) return IDLE;
    } else if (!select(1, &input, NULL, NULL, times_out ? &wait : NULL)) return IDLE;
    if (read(0, &c, 1) != 1) exit(0);
    if (c == 27 && has("arrows") && (read(0, &c, 1) != 1 || read(0, &c, 1) != 1)) exit(0);
    const char *keys = has("arrows") ? "ADBC\nQ" : has("odd-menu-key") ? "wasd\nz" : "wasd\nq";
    return c && strchr(keys, c) ? strchr(keys, c) - keys : OTHER;
}

static int free_cells(const int *cells) {
    int count = 0;
    for (int at = 0; at < 16; at++) count += !cells[at];
    return count;
}

static void add_tile(void) {
    int at;
    if (!free_cells(board)) return;
    do at = rand() % 16;
    while (board[at]);
    board[at] = rand() % 10 ? 2 : 4;
}

/* Fills `after`, and gives the points, or -1 if nothing moves. */
static int slide(int way, int *after) {
    const int first[] = {0, 0, 12, 3}, across[] = {1, 4, 1, 4}, along[] = {4, 1, -4, -1};
    int points = 0;
    memset(after, 0, sizeof board);
    for (int line = 0; line < 4; line++) {
        int start = first[way] + line * across[way], count = 0, may_merge = 0;
        for (int depth = 0; depth < 4; depth++) {
            int tile = board[start + depth * along[way]];
            if (tile == 512 && way == LEFT && has("bug-large-merge")) may_merge = 0;
            if (tile && may_merge && after[start + (count - 1) * along[way]] == tile) {
                points += after[start + (count - 1) * along[way]] *= 2;
                may_merge = 0;
            } else if (tile) {
                after[start + count++ * along[way]] = tile;
                may_merge = 1;
            }
        }
    }
    return memcmp(after, board, sizeof board) ? points : -1;
}

/* -1 if there is no move. */
static int best_move(void) {
    int after[16], best = -1, most = -1;
    for (int way = UP; way <= RIGHT; way++) {
        int points = slide(way, after);
        if (points >= 0 && free_cells(after) > most) best = way, most = free_cells(after);
    }
    return best;
}

static void draw(void) {
    int is_plain = has("plain");
    printf("\033[H\033[2J");
    if (has("sleepy")) printf(free_cells(board) == 14 && !score ? "\n\n" : "Punctaj: %dp\n\n", score);
    else printf(is_plain ? "Scor maxim 9   Scor %d\n\n" : "Best score: 9\nScore: %19d\n\n", score);
    for (int at = 0; at < 16; at++) {
        if (is_plain || board[at]) printf(is_plain ? "%-6d" : "|%5d ", board[at]);
        else printf(has("ones") ? "|\033[8m    1\033[m " : "|      ");
        if (at % 4 == 3) printf(is_plain ? "\n" : "|\n+------+------+------+------+\n");
        if (has("slow-frames") && at == 7) fflush(stdout), usleep(1000);
    }
    if (has("side-menu")) puts("New Game\nResume\nQuit");
    if (has("help")) puts("You win with 2048. The game is over if nothing moves.");
    if (has("tip") && free_cells(board) == 3) puts("Careful, or you lose");
    if (has("bug-early-game-over") && !free_cells(board)) puts("Game over");
    if (has("status") && has_moved_by_itself) puts("Thinking... ready");
}

static void end_game(int has_won) {
    if (has("dialog")) printf("\033[4;1H\033[2K\n\033[2K");
    if (has("bug-one-message")) puts("NEW RECORD! Press Enter");
    else if (has("points-won") && !has_won) printf("Game over. Points won: %d\n", score);
    else if (has("plain")) puts(has_won ? "Ai castigat!" : "Ai pierdut.");
    else puts(has_won ? "You win!" : "Game over");
    while (next_key(0) != QUIT) {}
}

static void note(const char *line) {
    FILE *log = fopen(getenv("TOY_LOG"), "a");
    if (log) fputs(line, log), fclose(log);
}

static void play(void) {
    for (int key, after[16], has_typed = 0;; has_typed = 1) {
        int has_won = 0;
        for (int at = 0; at < 16; at++) has_won |= board[at] == 2048 && !has("bug-no-win");
        draw();
        if (has_won || best_move() < 0) {
            end_game(has_won);
            return;
        }
        if ((key = next_key(has_typed || !has("bug-timer-needs-key"))) == QUIT) return;
        if (key == IDLE && getenv("TOY_LOG")) note(has_moved_by_itself ? "again\n" : "moved\n");
        has_moved_by_itself = key == IDLE;
        if (key == IDLE) key = best_move();
        if (has_moved_by_itself && has("bug-tie-blocked") && slide(key, after) == 0) key = RIGHT;
        if (has("sleepy")) sleep(1);
        if (has_moved_by_itself && has("bug-rare-choice") && free_cells(board) < 10 && rand() % 8 == 0)
            key = (key + 1) % 4;
        if (has_moved_by_itself && has("tries-again") && free_cells(board) == 8 && ++timeouts % 5) continue;
        if (key > RIGHT) continue;
        if (has("slow-moves")) usleep(130000);
        int points = slide(key, after);
        if (points < 0 && !free_cells(board) && has("bug-blocked-loses")) {
            end_game(0);
            return;
        }
        if (points < 0) continue;
        memcpy(board, after, sizeof board);
        score += points;
        add_tile();
    }
}

static void new_game(void) {
    memset(board, 0, sizeof board);
    if (!has("bug-keeps-score")) score = 0;
    add_tile();
    add_tile();
}

int main(int count, char **arguments) {
    const char *items[] = {"New Game", "Resume", "Quit"};
    struct termios modes;
    (void)count;
    switches = arguments;
    srand(2048);
    if (has("slow-start") && getpid() % 5 == 0) sleep(25);
    tcgetattr(0, &modes);
    modes.c_lflag &= ~(ICANON | ECHO);
    tcsetattr(0, TCSANOW, &modes);
    setvbuf(stdout, NULL, _IOFBF, 4096);
    if (has("data-file") && (access("data.txt", R_OK) || remove("data.txt"))) return 1;
    if (has("arrows")) printf("\033[?1h");
    if (has("blank-start")) next_key(0);
    if (has("digit-title")) puts("222  4 4\n  2  4 4\n222  444\n2      4\n222    4\n\n");
    if (has("name")) {
        printf("Your name: ");
        while (next_key(0) != ENTER) {}
    }
    for (int choice = 0;;) {
        if (has("side-menu") && free_cells(board) < 16) draw(), printf("\033[3A");
        else printf("\033[H\033[2J");
        for (int item = 0; item < 3; item++)
            if (has("digit-marker"))
                printf("\033[%dm%d\033[m %s\n", item == choice ? 7 : 0, item + 1, items[item]);
            else if (item != choice) puts(items[item]);
            else if (has("marker")) printf(">%s\n", items[item] + 1);
            else printf("\033[7m%s\033[m\n", items[item]);
        int key = next_key(0);
        if (key == UP || key == DOWN) choice = (choice + (key == UP ? 2 : 1)) % 3;
        if (key != ENTER) continue;
        if (choice == 2) return 0;
        if (choice == 0 && has("slow-menu")) puts("Starting"), fflush(stdout), usleep(400000);
        if (choice == 1 && free_cells(board) == 16 && has("bug-resume-crashes")) abort();
        if (choice == 1 && !free_cells(board) && has("bug-resume-full")) {
            puts("\033[H\033[2JThere is no game");
            next_key(0);
            continue;
        }
        if (choice == 0 || free_cells(board) == 16 || has("bug-resume-restarts")) new_game();
        play();
    }
}
