;;;; Promises and streams.

;; `Promise`, in data/types.py, says what a promise holds.

;; Runs a promise's `deferred` procedure, which may itself force the promise.
(define-syntax run-deferred
  (syntax-rules ()
    ((_ promise deferred)
     (let ((value (%program-call deferred (%content promise))))
       (if (eq? (%deferred promise) deferred)
           (%settle! promise value)
           (%fulfil! promise value))))))

;;; The promise's value. Its expression is evaluated only the first time.
(define (force promise)
  (let ((deferred (and (promise? promise) (%deferred promise))))
    (cond ((eq? deferred #t) (%content promise))
          ((procedure? deferred) (run-deferred promise deferred))
          ((default-object? deferred)
           (force (%forward! promise (%program-call (%content promise)))))
          ((promise? promise) (force (%content promise)))
          (else (%force-other promise)))))

;; `stream-cdr` of a variable, without a call. Streams are built in layers, and each call here
;; would deepen the stack once for every layer.
(define-syntax forced-tail
  (syntax-rules ()
    ((_ stream)
     (let* ((deferred (%tail-deferred stream)) (promise (cdr stream)))
       (cond ((eq? deferred #t) (%content promise))
             ((procedure? deferred) (run-deferred promise deferred))
             (else (force promise)))))))

;;; The stream without its first element. This is what evaluates the rest of a `cons-stream`.
(define (stream-cdr stream)
  (forced-tail stream))

;;; The same as `stream-cdr`.
(define stream-rest stream-cdr)

;;; The same as `stream-cdr`.
(define tail stream-cdr)

;; The empty stream, which is what anything but a stream pair has to be.
(define (stream-end value caller position)
  (if (null? value) value (%not-a-stream value caller position)))

;;; A stream of the arguments.
(define (stream . items)
  (list->stream items))

;;; A stream of the list's elements.
(define (list->stream items)
  (cond ((pair? items) (cons-stream (car items) (list->stream (cdr items))))
        ((null? items) '())
        (else (error:wrong-type-argument items 'list->stream))))

;;; A list of the stream's elements, or of at most `limit` of them.
(define (stream->list stream #!optional limit)
  (if (not (or (default-object? limit) (exact-nonnegative-integer? limit)))
      (error:wrong-type-argument limit 'stream->list))
  ;; `stream-head` once gave a stream, so programs pass its result here.
  (let loop ((rest (if (list? stream) (list->stream stream) stream)) (size 0) (seen '()))
    (cond ((eqv? size limit) (reverse seen))
          ((stream-pair? rest) (loop (stream-cdr rest) (+ size 1) (cons (car rest) seen)))
          (else (append-reverse seen (stream-end rest 'stream->list 0))))))

;;; A list of the stream's first `count` elements.
(define (stream-head stream count)
  (if (not (exact-nonnegative-integer? count)) (error:wrong-type-argument count 'stream-head))
  (let loop ((rest stream) (count count) (seen '()))
    (cond ((= count 0) (reverse seen))
          ((stream-pair? rest) (loop (stream-cdr rest) (- count 1) (cons (car rest) seen)))
          (else (error:bad-range-argument count 'stream-head)))))

;;; The stream without its first `count` elements.
(define (stream-tail stream count)
  (cond ((not (exact-nonnegative-integer? count)) (error:wrong-type-argument count 'stream-tail))
        ((= count 0) stream)
        ((stream-pair? stream) (stream-tail (stream-cdr stream) (- count 1)))
        (else (error:bad-range-argument count 'stream-tail))))

;;; The element of a stream at `index`, counting from 0.
(define (stream-ref stream index)
  (let ((rest (stream-tail stream index)))
    (if (stream-pair? rest) (car rest) (error:bad-range-argument index 'stream-ref))))

;;; The number of elements in a finite stream.
(define (stream-length stream)
  (let loop ((rest stream) (size 0))
    (if (stream-pair? rest)
        (loop (stream-cdr rest) (+ size 1))
        (begin (stream-end rest 'stream-length 0) size))))

;;; The last pair of a finite stream.
(define (stream-last-pair stream)
  (if (and (stream-pair? stream) (stream-pair? (stream-cdr stream)))
      (stream-last-pair (stream-cdr stream))
      stream))

;;; The last element of a finite stream.
(define (stream-last stream)
  (stream-car (stream-last-pair stream)))

;;; `(cons-stream* first ... rest)` is a stream of the first operands, followed by the stream `rest`.
(define-syntax cons-stream*
  (syntax-rules ()
    ((_ rest) rest)
    ((_ first more ...) (cons-stream first (cons-stream* more ...)))))

;;; `(circular-stream first more ...)` is a stream that repeats its operands for ever.
(define-syntax circular-stream
  (syntax-rules ()
    ((_ first more ...) (letrec ((cycle (cons-stream* first more ... cycle))) cycle))))

;;; The stream of the primes: 2, 3, 5 and so on.
(define prime-numbers-stream (cons-stream 2 (primes-from 3)))

(define (primes-from odd)
  (let try ((primes prime-numbers-stream))
    (cond ((> (square (car primes)) odd) (cons-stream odd (primes-from (+ odd 2))))
          ((= (remainder odd (car primes)) 0) (primes-from (+ odd 2)))
          (else (try (stream-cdr primes))))))
