package protocol

// FactsRequest asks javac about one source file.
type FactsRequest struct {
	Source Source `json:"source"`
	// Spans select the methods, fields and initializers that overlap them.
	Spans []Span `json:"spans"`
	// Deep asks also for the members of what methods with no parameters return.
	Deep bool `json:"deep"`
}

// Span is the UTF-8 bytes of a source from Start up to End.
type Span struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// Facts are javac's answers about some members of one source file. What javac
// could not type is left out.
type Facts struct {
	// Types are indexed by TypeID.
	Types []Type `json:"types"`
	Exprs []Expr `json:"exprs"`
	Calls []Call `json:"calls"`
	// Locals are in the order of their declarations.
	Locals []Local `json:"locals"`
	// Regions nest, and an outer one comes before those inside it.
	Regions []Region `json:"regions"`
}

// TypeID is an index into Facts.Types. Zero is the unknown type.
type TypeID int

// Type is a Java type with its type arguments.
type Type struct {
	// Kind is the keyword of a primitive type, or "void", "null", "array",
	// "enum", "class" (interfaces too) or "variable".
	Kind string `json:"kind"`
	// Name spells the type in this file once Imports are added. It is empty
	// for a type that cannot be written.
	Name    string   `json:"name,omitempty"`
	Imports []string `json:"imports,omitempty"`
	// Class is the qualified name of a class or enum.
	Class    string `json:"class,omitempty"`
	Abstract bool   `json:"abstract,omitempty"`
	Element  TypeID `json:"element,omitempty"`
	// AssignableTo lists, in order, the other types that accept this one's
	// values, by widening, boxing or unchecked conversion.
	AssignableTo []TypeID `json:"assignableTo,omitempty"`
	// Members are those that the file may use, inherited ones included. They
	// are given only for the types of expressions, variables and parameters.
	Members []Member `json:"members,omitempty"`
}

// Member is a field, method or constructor as its type's arguments make it.
// The signature of a generic method is erased.
type Member struct {
	// Kind is "field", "method" or "constructor".
	Kind string `json:"kind"`
	Name string `json:"name"`
	// Type is a field's type or a method's result.
	Type TypeID `json:"type,omitempty"`
	Signature
	// Throws lists checked exceptions only.
	Throws []TypeID `json:"throws,omitempty"`
	Static bool     `json:"static,omitempty"`
	Final  bool     `json:"final,omitempty"`
	// Constant is set for a field that a case label may name.
	Constant   bool `json:"constant,omitempty"`
	Deprecated bool `json:"deprecated,omitempty"`
}

// Signature is what a method or constructor takes.
type Signature struct {
	Params []TypeID `json:"params,omitempty"`
	// Names are the parameters', where javac knows them.
	Names   []string `json:"names,omitempty"`
	Varargs bool     `json:"varargs,omitempty"`
}

// Expr is the type of an expression, or of a type written in the source.
type Expr struct {
	Span
	Type   TypeID `json:"type"`
	IsType bool   `json:"isType,omitempty"`
}

// Call is the method or constructor that javac chose for a call.
type Call struct {
	// End is that of the arguments, or of the class body that follows them.
	End int `json:"end"`
	// Owner is the class that declares the method, or the one constructed.
	Owner TypeID `json:"owner"`
	Signature
}

// Local is a local variable or parameter, in scope throughout its Span.
type Local struct {
	Span
	Name string `json:"name"`
	Type TypeID `json:"type"`
	// Assigned are where it is known to be definitely assigned.
	Assigned []Span `json:"assigned,omitempty"`
	// Final forbids a new assignment: it is declared final, or captured.
	Final bool `json:"final,omitempty"`
	// Reassigned forbids capturing it in a lambda or class.
	Reassigned bool `json:"reassigned,omitempty"`
}

// Region is a stretch of code that changes what may be written inside it.
type Region struct {
	Span
	// Kind is "class", "member", "lambda" or "try".
	Kind string `json:"kind"`
	// Type is the class, or what the member or lambda returns.
	Type TypeID `json:"type,omitempty"`
	// Static hides the instances of the classes around the region.
	Static bool `json:"static,omitempty"`
	// Handles are the exceptions that it declares or catches.
	Handles []TypeID `json:"handles,omitempty"`
}
