;;;; Signalling errors of the built-in types.

(define (signal-error type fields . values)
  (apply (condition-signaller type fields standard-error-handler) values))

;;; Signals that the datum is out of range.
(define (error:datum-out-of-range datum)
  (signal-error condition-type:datum-out-of-range '(datum) datum))

;;; Signals that the datum has the wrong type. The string `type` names the one expected.
(define (error:wrong-type-datum datum #!optional type)
  (signal-error condition-type:wrong-type-datum '(datum type)
                datum (and (not (default-object? type)) type)))

;;; Signals that the operator, a name or a procedure, was to divide by zero.
(define (error:divide-by-zero operator operands)
  (signal-error condition-type:divide-by-zero '(operator operands) operator operands))

;;; Signals that no restart has that name.
(define (error:no-such-restart name)
  (signal-error condition-type:no-such-restart '(name) name))

;;; Signals "Unable to VERB NOUN FILE because: REASON". The file is the operand at that index.
(define (error:file-operation index verb noun reason operator operands)
  (signal-error condition-type:file-operation-error '(filename verb noun reason operator operands)
                (list-ref operands index) verb noun reason operator operands))

(define (derived-error noun source condition caller)
  (if (not (condition? condition)) (error:wrong-type-argument condition "condition" caller))
  (%derived-error noun source condition (condition/report-string condition)))

;;; Signals that the condition arose while the file was in use.
(define (error:derived-file filename condition)
  (derived-error "file" filename condition 'error:derived-file))

;;; Signals that the condition arose while the port was in use.
(define (error:derived-port port condition)
  (derived-error "port" port condition 'error:derived-port))

;;; Signals that the condition arose in another thread.
(define (error:derived-thread thread condition)
  (derived-error "thread" thread condition 'error:derived-thread))

;;; Whether the condition tells of an error in another thread.
(define (condition/derived-thread? condition)
  (condition-of-type? condition condition-type:derived-thread-error))
