;;;; What `#lang sicp` adds for the book's programs. It prints and reads as Racket does.

(define nil '())
(define (inc number) (+ number 1))
(define (dec number) (- number 1))
(define (identity value) value)
(define display %racket:display)
(define write %racket:write)
(define read %racket:read)
(define number->string %racket:number->string)
(define error %racket:error)
(define-syntax set! %racket:set!)

;; In microseconds.
(define (runtime) (round->exact (* 1000000 (scheme:runtime))))

;; The ways back to the choices that have not been tried yet, latest first.
(define %choices (make-cell '()))

(define-syntax amb
  (syntax-rules ()
    ((_ choice ...) (%choose (list (lambda () choice) ...)))))

(define (%choose thunks)
  (let ((earlier (cell-contents %choices)))
    (cond ((pair? thunks)
           (if (call/cc (lambda (again) (set-cell-contents! %choices (cons again earlier)) #t))
               ((car thunks))
               (begin (set-cell-contents! %choices earlier)
                      (%choose (cdr thunks)))))
          ((pair? earlier) ((car earlier) #f))
          (else (error "amb tree exhausted")))))
