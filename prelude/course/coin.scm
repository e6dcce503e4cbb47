;;;; The coin strip. A state lists the boxes that hold coins, in increasing order. A move slides one
;;;; coin to the left without reaching the coin before it, and whoever moves last wins.

;;; Whether the coins fill the first boxes of the strip, so that the player to move has lost.
(define (coin-end? state)
  (check-coin-state state)
  (let loop ((coins state) (box 1))
    (or (null? coins)
        (and (= (car coins) box)
             (loop (cdr coins) (+ box 1))))))

;;; The coin-strip states one move away: coins from left to right, shortest move first.
(define (coin-gc state)
  (check-coin-state state)
  (let next-coin ((coins state) (passed '()) (wall 0) (children '()))
    (if (null? coins)
        (reverse children)
        (let slide ((box (- (car coins) 1)) (children children))
          (if (> box wall)
              (slide (- box 1) (cons (append-reverse passed (cons box (cdr coins))) children))
              (next-coin (cdr coins) (cons (car coins) passed) (car coins) children))))))

(define (check-coin-state state)
  (let loop ((coins state) (wall 0))
    (cond ((and (pair? coins) (exact-integer? (car coins)) (> (car coins) wall))
           (loop (cdr coins) (car coins)))
          ((not (null? coins))
           (error "A coin state must be a list of box numbers, from 1 and increasing, such as (3 5 6), not"
                  state)))))

;;;; Playing the coin strip.

;;; Plays the coin strip against the current `minimax`, `coin-gc` and `coin-end?`. You move first,
;;; by typing a coin's box and the box to move it to.
(define (play-coin start)
  (check-coin-state start)
  (let* ((search (%student-procedure 'minimax 'play-coin))
         (get-children (%student-procedure 'coin-gc 'play-coin))
         (game-end? (%student-procedure 'coin-end? 'play-coin)))
    (define (checked-children coins)
      (let ((children (children-of coins get-children)))
        (for-each check-coin-state children)
        children))
    (say "Coin strip: slide a coin left, short of the next coin. Whoever moves last wins.")
    (play-until-stuck start game-end? show-strip describe-coin-move
                      (lambda (coins hint) (ask-coin-move coins (checked-children coins) hint))
                      (cond ((not (eq? search minimax))
                             (advice-from-search 'minimax search get-children game-end?))
                            ((and (eq? get-children coin-gc) (eq? game-end? coin-end?))
                             (advice-from-formula coin-lost? coin-gc))
                            (else
                             (advice-from-search 'minimax memo-minimax get-children game-end?))))))

;;; Prints the coin-strip game that ends in a node, from its first move to its last.
(define (print-coin-game node)
  (print-described-game node coin-end? describe-coin-move))

;; Paired off from the right, the coins play Nim with the gap inside each pair.
(define (coin-lost? coins)
  (let pair-off ((boxes (reverse (cons 0 coins))) (sum 0))
    (if (and (pair? boxes) (pair? (cdr boxes)))
        (pair-off (cddr boxes) (bitwise-xor sum (- (car boxes) (cadr boxes) 1)))
        (= sum 0))))

;; The legal moves are those in `children`. The rules serve only to explain a refusal.
(define (ask-coin-move coins children hint)
  (define (slide from to)
    (let ((next (sort (cons to (delete from coins)) <))
          (blocker (find (lambda (coin) (< to coin from)) (reverse coins))))
      (cond ((not (memv from coins)) (sentence "There is no coin in box " from "."))
            ((member next children) next)
            ((>= to from) "A coin must move left, to a box with a lower number.")
            ((< to 1) "The strip starts at box 1.")
            ((memv to coins) (sentence "Box " to " already holds a coin."))
            (blocker (sentence "A coin cannot jump over the one in box " blocker "."))
            (else (sentence "The rules allow that, but your coin-gc leaves out " next ".")))))
  (ask-move "Your turn (from box, then to box): "
            (lambda (words)
              (let ((boxes (remove (lambda (word) (memq word '(from to))) words)))
                (if (and (two-numbers? boxes) (not (eq? (car words) 'to)))
                    (apply slide boxes)
                    "A move is two numbers: 5 4 moves the coin in box 5 to box 4.")))
            hint))

(define (describe-coin-move before after)
  (and (member after (coin-gc before))
       (let ((index (list-index > before after)))
         (sentence "move the coin in box " (list-ref before index)
                   " to box " (list-ref after index)))))

(define (show-strip coins)
  (define (show-boxes boxes)
    (say (apply sentence (map (lambda (box) (string-pad-left (number->string box) 4)) boxes)))
    (say " " (apply sentence (map show-box boxes))))
  (define (show-box box)
    (if (memv box coins) (sentence " [" (%paint 'green "o") "]") " [ ]"))
  (let ((width (fold-left max 1 coins)))
    (if (> width 99)
        (say "  The coins are in boxes " coins ".")
        (do ((box 1 (+ box 19)))
            ((> box width))
          (show-boxes (iota (min 19 (- width box -1)) box))))))
