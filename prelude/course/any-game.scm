;;;; Any game: reading a search's result, and playing against a search. A game is no more than its
;;;; `get-children` and `game-end?`.

;;; The state after the first move of the game in a search's result, `(value final-node)`.
(define (best-move result)
  (unless (result? result)
    (error "best-move needs a search's whole result, (value final-node), not" result))
  (let ((game (game-in-node (result-node result))))
    (when (null? (cdr game))
      (error "The search made no move, since the game was over or the depth was 0, at" (car game)))
    (cadr game)))

;;; Prints the game that ends in a node, from its first move to its last. `(show state)` prints a
;;; state, or returns it as a string.
(define (print-game node #!optional show)
  (let ((game (without-value (game-in-node node)))
        (picture (picture-maker show)))
    (define (print-state heading state)
      (if (default-object? show)
          (say (string-pad-right heading 7) (picture state))
          (begin (say heading) (%print-picture (picture state)))))
    (print-state "Start:" (car game))
    (for-each-move game (lambda (player before after) (print-state (sentence player ":") after)))))

(define (game-in-node node)
  (or (states-in-node node)
      (error "A node must be (state parent-node), with () as the root's parent, not" node)))

;; A whole result reads as a node whose last state is the value. A last number is taken for a state
;; only if the game starts from a number, or goes down through a tree.
(define (without-value game)
  (if (and (real? (last game))
           (not (number? (car game)))
           (not (every (lambda (tree branch) (and (list? tree) (member branch tree)))
                       game
                       (cdr game))))
      (except-last-pair game)
      game))

;; Calls `(visit player before after)` for each move in a list of states.
(define (for-each-move game visit)
  (for-each (lambda (moves before after) (visit (player-after moves) before after))
            (iota (length game))
            game
            (cdr game)))

(define (player-after moves)
  (if (even? moves) "MAX" "MIN"))

;; Makes a procedure that gives a state's picture as a string.
(define (picture-maker show)
  (cond ((default-object? show) write-to-string)
        ((not (procedure? show)) (error "show must be a procedure that prints a state, not" show))
        (else
         (lambda (state)
           (let* ((returned #f)
                  (printed (with-output-to-string (lambda () (set! returned (show state))))))
             (cond ((not (string-null? printed)) printed)
                   ((string? returned) returned)
                   (else (error "show must print a state or return a string, but it returned"
                                returned))))))))

;;; Plays any game against your current search. You are MAX, move first, and choose from numbered
;;; moves. With `eval-fn` and `depth` the search is `ab-minimax`, and the evaluation's sign says who
;;; has won. Without them, or with `#f` for both, it is `minimax`, and a player who cannot move has
;;; lost. `(show state)` prints a state, or returns it as a string.
(define (play-game start get-children game-end? #!optional eval-fn depth show)
  (let* ((eval-fn (and (not (default-object? eval-fn)) eval-fn))
         (picture (picture-maker show))
         (advise (adviser get-children game-end? eval-fn depth)))
    (define (verdict state users-turn?)
      (and (game-end? state)
           (if eval-fn
               (verdict-from-value ((checked-evaluation eval-fn) state users-turn?))
               (stuck-verdict users-turn?))))
    (define (ask state)
      (let ((children (children-of state get-children)))
        (say "Your moves lead to:")
        (%print-numbered (map picture children))
        (ask-numbered-move children
                           (lambda () (numbered-hint (advise state #t) children eval-fn depth)))))
    (define (answer state)
      (let ((next (advice-choice (advise state #f))))
        (say (%paint 'cyan "My turn: I move to this."))
        next))
    (take-turns start #t (lambda (state) (%print-picture (picture state))) verdict ask answer)))

;; Makes `(advise state users-turn?)`. A search takes whoever is to move for MAX, so on the
;; program's turn it gets the opposite of the evaluation.
(define (adviser get-children game-end? eval-fn depth)
  (define (advise-by name search state)
    ((advice-from-search name search get-children game-end?) state))
  (cond ((not eval-fn)
         (let ((search (%student-procedure 'minimax 'play-game)))
           (lambda (state users-turn?)
             (advise-by 'minimax (if (eq? search minimax) memo-minimax search) state))))
        ((not (procedure? eval-fn))
         (error "The evaluation function must be a procedure, not" eval-fn))
        ((default-object? depth)
         (error "play-game needs a depth after its evaluation function."))
        ((not (and (exact-integer? depth) (> depth 0)))
         (error "The depth must be a whole number, 1 or more, not" depth))
        (else
         (let ((search (in-our-form (%student-procedure 'ab-minimax 'play-game) 'x))
               (score (checked-evaluation eval-fn)))
           (lambda (state users-turn?)
             (define (for-mover state)
               (if users-turn? (score state #t) (- (score state #f))))
             (advise-by 'ab-minimax
                        (lambda (state get-children game-end?)
                          (search state get-children game-end? for-mover depth))
                        state))))))

;; The search as a procedure of our `ab-minimax`'s five arguments, whatever its own parameters are.
;; `player` is MAX, for a search that takes a player or gives one to the evaluation.
(define (in-our-form search player)
  (let ((form (and (not (eq? search ab-minimax)) (%parameter-list search))))
    (if form
        (lambda (start get-children game-end? eval-fn depth)
          (define (score state #!optional viewer)
            (if (and (memq 'player form) (eq? viewer (opponent player)))
                (- (eval-fn state))
                (eval-fn state)))
          (define (argument name)
            (case name
              ((start) start)
              ((get-children) get-children)
              ((game-end?) game-end?)
              ((eval-fn) score)
              ((depth) depth)
              ((player) player)
              ;; `max` would make every value inexact that met +inf.0.
              ((alpha) (- (expt 10 18)))
              ((beta) (expt 10 18))))
          (apply search (map argument form)))
        search)))

;; The search as a procedure that takes our five arguments as well as its own.
(define (in-either-form search)
  (let ((adapted (in-our-form search 'x)))
    (if (eq? adapted search)
        search
        (named-lambda (ab-minimax . arguments)
          (apply (if (our-arguments? arguments) adapted search) arguments)))))

;; Only what they give for the start tells the three procedures apart.
(define (our-arguments? arguments)
  (and (= (length arguments) 5)
       (every (lambda (each) (and (procedure? each) (procedure-of-arity? each 1)))
              (sublist arguments 1 4))
       (list? ((second arguments) (first arguments)))
       (real? ((fourth arguments) (first arguments)))))

(define (evaluation-for eval-fn player)
  (lambda (state) (eval-fn state player)))

;; Advice from the first move of the game that a search finds. A student's search may be faulty.
(define (advice-from-search name search get-children game-end?)
  (define (complain fault . irritants)
    (apply error (sentence "The game that " name " returned " fault) irritants))
  (lambda (state)
    (let* ((result (search state get-children game-end?))
           (game (and (result? result) (states-in-node (result-node result)))))
      (cond ((not game)
             (error (sentence name " must return (value (final-state parent-node)), not") result))
            ((not (equal? (car game) state)) (complain "starts at" (car game) 'not state))
            ((null? (cdr game)) (complain "has no move from" state))
            ((not (member (cadr game) (get-children state)))
             (complain "starts with an illegal move, from" state 'to (cadr game)))
            (else (list (result-value result) (cadr game)))))))

(define (ask-numbered-move children hint)
  (let* ((count (length children))
         (choices (if (= count 1) "1" (sentence "1 to " count)))
         (move (ask-move (sentence "Your turn (" choices "): ")
                         (lambda (words)
                           (if (and (null? (cdr words)) (memv (car words) (iota count 1)))
                               (car words)
                               (sentence "Type the number of a move: " choices ".")))
                         hint)))
    (if (symbol? move) move (list-ref children (- move 1)))))

(define (numbered-hint advice children eval-fn depth)
  (let ((number (+ 1 (list-index (lambda (child) (equal? child (advice-choice advice))) children)))
        (value (advice-value advice)))
    (cond (eval-fn
           (sentence "Hint: play " number ". A search of depth " depth " values it at " value "."))
          ((> value 0) (sentence "Hint: play " number ", and you can force a win."))
          (else
           (sentence "Hint: every move loses against best play. You could play " number ".")))))

(define (stuck-verdict users-turn?)
  (if users-turn? "You cannot move, so I win." "I cannot move, so you win."))

(define (verdict-from-value value)
  (sentence "The game is over, and is worth " value " to you, so "
            (cond ((> value 0) "you win.") ((< value 0) "I win.") (else "it is a draw."))))
