#lang racket
;; Exceptions of a program's own, and of the built-in procedures.
(struct illegal-move exn:fail (square))
(define (play square)
  (unless (< square 9) (raise (illegal-move "no such square" (current-continuation-marks) square)))
  square)
(define (attempt thunk)
  (println
   (with-handlers ([illegal-move? (λ (e) (list (exn-message e) (illegal-move-square e)))]
                   [exn:fail:user? (λ (e) (list 'user (exn-message e)))]
                   [exn:misc:match? (λ (e) 'no-match)]
                   [exn:fail:contract:arity? (λ (e) 'arity)]
                   [exn:fail:contract:divide-by-zero? (λ (e) 'zero)]
                   [exn:fail:contract? (λ (e) 'contract)]
                   [exn:fail? exn-message]
                   [symbol? (λ (e) (list 'raised e))])
     (thunk))))
(attempt (λ () (play 3)))
(attempt (λ () (play 12)))
(attempt (λ () (raise-user-error 'play "~a is taken" 4)))
(attempt (λ () (match 1 [2 3])))
(attempt (λ () (apply play '())))
(attempt (λ () (/ 1 0)))
(attempt (λ () (hash-ref (hash) 1)))
(attempt (λ () (raise (make-exn:fail "plain" (current-continuation-marks)))))
(attempt (λ () (raise 'resign #t)))
(println (with-handlers* ([exn? exn-message]) (raise-arguments-error 'move "off the board" "row" 9)))
