// Each entry: variant, code, severity and explanation; then the example and its surroundings.
catalogue! {
    #[section = "Syntax and structure"]
    SyntaxError "syntax-error" Error "The text fits no rule of the grammar. Curly quotes, no-break spaces, code fences, `elif` and a single `=` in a test each get a message and a fix of their own. What Salesforce lets pass, such as an empty `else`, is a warning."
        Logic "if @variables.count <<=||==>> 1:\n  | Just one.";
    MissingToken "missing-token" Error "A colon, `=`, `to`, closing quote or closing brace is missing."
        Logic "if @variables.ready<<||:>>\n  | Go ahead.";
    LimitExceeded "limit-exceeded" Error "The script is larger than 4 MB, or nested more than 128 deep. Salesforce has no such code."
        Logic "set @variables.count = <<---------------------------------------------------------------------------------------------------------------------------------||>>1";
    OutputUnknown "output-unknown" Error "Only from `compile`: the script is valid, but uses a construct whose AgentJSON is not known."
        Hook "<<escalate||transition to @subagent.desk>>";
    UnknownBlock "unknown-block" Error "A top-level key is not part of the language."
        Top "<<langauge||language>>:\n  default_locale: \"en_US\"";
    UnknownField "unknown-field" Error "A key is not among the fields of its block. Often the line is indented too far, or not far enough."
        Config "<<agent_lable||agent_label>>: \"Desk\"";
    UnknownVariant "unknown-variant" Error "A modality, or a custom subagent's `schema`, is not one that Salesforce has."
        Top "modality <<phone||voice>>:\n  voice_id: \"a1\"";
    UnexpectedBlockName "unexpected-block-name" Error "A key that takes no name has one."
        Top "language<< main||>>:\n  default_locale: \"en_US\"";
    AnonymousNamedBlock "anonymous-named-block" Warning "A block that needs a name has none."
        Top "subagent<<|| returns>>:\n  description: \"Returns\"";
    MissingValue "missing-value" Error "Nothing follows a key."
        Config "agent_label:<<|| \"Desk\">>";
    MissingRequiredField "missing-required-field" Error "A block lacks a field that it must have."
        Top "subagent returns:\n  <<label||description>>: \"Returns\"";
    MissingConfig "missing-config" Error "The script has no `config` block. If it has no start agent either, the fix completes the snippet: it adds both, and the variables and subagents that the snippet names."
        Alone "<<||config:\n  developer_name: \"Desk\"\n>>start_agent desk:\n  description: \"Front desk\"";
    MissingStartAgent "missing-start-agent" Error "The script has no `start_agent`."
        Alone "config:\n  developer_name: \"Desk\"\n<<subagent||start_agent>> desk:\n  description: \"Front desk\"";
    SingularCollection "singular-collection" Error "The script has more than one `start_agent`."
        Top "<<start_agent||subagent>> second:\n  description: \"Another desk\"";
    EmptyBlock "empty-block" Error "A block that needs at least one line has none."
        Action "target: \"flow://Count\"\ninputs:<<||\n  item: string>>";
    DuplicateKey "duplicate-key" Warning "A key is written twice, or two subagents share a name. Of two fields in a block the first counts. Of two top-level blocks, actions or subagents, the last does."
        Config "agent_label: \"Desk\"\n<<agent_label||description>>: \"Front desk\"";
    TypeMismatch "type-mismatch" Error "A field holds the wrong kind of value. A value of the wrong type in `with` or `set` is a warning."
        Config "debug: <<\"yes\"||True>>";
    InvalidProcedureValue "invalid-procedure-value" Error "A field that holds statements or `|` text has something else."
        Top "subagent returns:\n  description: \"Returns\"\n  reasoning:\n    instructions: <<\"Be brief.\"||| Be brief.>>";
    InvalidSequenceElement "invalid-sequence-element" Error "A list of plain values holds something else."
        Top "language:\n  default_locale: \"en_US\"\n  additional_locales:\n    - <<code: ||>>\"fr\"";
    ConstraintEnum "constraint-enum" Error "A value is not one of its field's choices."
        Variables "plan: mutable string\n  visibility: \"<<Public||External>>\"";
    ConstraintMinimum "constraint-minimum" Error "A number is below its field's range."
        Top "modality voice:\n  outbound_speed: <<0.1||0.9>>";
    ConstraintMaximum "constraint-maximum" Error "A number is above its field's range."
        Top "modality voice:\n  outbound_speed: <<3||1.5>>";
    ConstraintPattern "constraint-pattern" Error "An address does not have the form `scheme://Name` that its field needs."
        Top "model_config:\n  model: \"<<||model://>>sfdc_ai__DefaultGPT41\"";
    SchemaValidation "schema-validation" Error "Salesforce cannot store a name or a route type. An unsupported locale is a warning."
        Top "subagent returns<<_||>>:\n  description: \"Returns\"";
    DeprecatedField "deprecated-field" Warning "The script uses `topic`, the type `id`, `user_locale`, or `default_agent_user` under `config`."
        Top "<<topic||subagent>> returns:\n  description: \"Returns\"";
    IgnoredSetting "ignored-setting" Warning "Salesforce accepts a setting, and then does not use it."
        Top "model_config:<<||\n  model: \"model://sfdc_ai__DefaultGPT41\">>\n  params:\n    temperature: 0.2";

    #[section = "Traps"]
    DroppedStatement "dropped-statement" Warning "Salesforce compiles the script but leaves this line out: an `if`, `run` or `transition` under `run`, a bare `transition` under a reasoning action, or a line under a utility that does not keep it (R31)."
        Tools "look_up: @actions.find\n  <<||if True:\n    >>transition to @subagent.desk";
    OverriddenGuard "overridden-guard" Warning "Of several `available when` lines, only the last counts (R9)."
        Tools "look_up: @actions.find\n  available when @variables.ready<<\n  available when|| and>> @variables.count > 0";
    SharedFollowUp "shared-follow-up" Warning "Two reasoning actions wrap one action, so the `run` and `if` lines of either run after both (R11)."
        Tools "look_up: @actions.find\n  if @outputs.found:\n    set @variables.ready = True<<\nlook_again: @actions.find||>>";
    SetRunsFirst "set-runs-first" Warning "A reasoning action's plain `set` lines run before its `run` and `if` lines, wherever they are written (R11)."
        Tools "look_up: @actions.find\n  if @variables.ready:\n    set @variables.count = 1\n  <<||if True:\n    >>set @variables.ready = @outputs.found";
    LostParentheses "lost-parentheses" Warning "Salesforce drops parentheses before `.` or `[`, and around the first two parts of `a if c else b` (R32)."
        Logic "set @variables.count = len(<<(\"a\" + @variables.name)||@variables.name>>[0])";
    QuotedInterpolation "quoted-interpolation" Warning "A quoted string does not fill in `{!…}` or `@variables.name` (R6, R33)."
        Top "system:\n  instructions: <<\"Greet {!@variables.name}.\"||| Greet {!@variables.name}.>>";
    DoubleBraces "double-braces" Warning "`{{…}}` in prose looks like a hole to Salesforce's own templates (R33)."
        Logic "| Greet <<{{name}}||{!@variables.name}>>.";
    InstructionTemplateSyntax "instruction-template-syntax" Info "Prose names a variable outside `{!…}`, so the model sees the name and not the value."
        Logic "| Greet {<<||!>>@variables.name}.";
    SetReadOnlyVariable "set-read-only-variable" Warning "Logic writes to a variable that is linked, or that is not `mutable` (R33)."
        Alone "config:\n  developer_name: \"Desk\"\nvariables:\n  visits: <<||mutable >>number = 0\nstart_agent desk:\n  description: \"Front desk\"\n  before_reasoning:\n    set @variables.visits = 1";
    ArithmeticOnNone "arithmetic-on-none" Warning "A variable without a default is added to, compared by size or measured, and nothing sets it first (R26)."
        Alone "config:\n  developer_name: \"Desk\"\nvariables:\n  visits: mutable number<<|| = 0>>\nstart_agent desk:\n  description: \"Front desk\"\n  before_reasoning:\n    set @variables.visits = @variables.visits + 1";
    HostVariableNotExternal "host-variable-not-external" Warning "A variable has a name that Lightning pages fill, such as `currentRecordId`, but the page is not allowed to."
        Variables "currentRecordId: mutable string<<||\n  visibility: \"External\">>";
    OutputsOutsideAction "outputs-outside-action" Warning "`@outputs` is read where no action has just returned."
        Hook "run @actions.find\n<<||  >>set @variables.ready = @outputs.found";
    SetWithEllipsis "set-with-ellipsis" Warning "A `set` has `...` for its value. The model fills `...` only after `with`."
        Tools "look_up: @actions.find\n  set @variables.name = <<...||@outputs.shelf>>";
    UnreachableCode "unreachable-code" Warning "A statement follows one that always leaves the subagent."
        Hook "<<||if @variables.ready:\n  >>transition to @subagent.desk\nset @variables.count = 1";

    #[section = "Declarations"]
    MissingType "missing-type" Error "A variable, input or output has no type."
        Variables "plan:<<|| mutable string>>";
    UnknownType "unknown-type" Error "A type is not one of the language's."
        Variables "plan: mutable <<text||string>>";
    UnsupportedVariableType "unsupported-variable-type" Error "A variable is an `integer`, `long` or `time`, which only actions can use."
        Variables "visits: mutable <<integer||number>>";
    InvalidTypeParameter "invalid-type-parameter" Error "A type other than `list` has brackets."
        Variables "plans: mutable <<array||list>>[string]";
    NestedListType "nested-list-type" Error "A list holds lists."
        Variables "rows: mutable list[<<list[string]||object>>]";
    InvalidModifier "invalid-modifier" Error "The word before a type is neither `mutable` nor `linked`."
        Variables "plan: <<mutble||mutable>> string";
    CompositeKey "composite-key" Error "A declared name is two words."
        Variables "price<< ||_>>plan: mutable string";
    EmptyFieldName "empty-field-name" Error "A declared name is empty."
        Variables "<<\"\"||plan>>: mutable string";
    ReservedName "reserved-name" Error "A declared name is a type or a modifier."
        Variables "<<date||due_date>>: mutable string";
    DuplicateName "duplicate-name" Error "A name is declared twice in one block."
        Variables "plan: mutable string\n<<plan||price>>: mutable number";
    InvalidKeyPattern "invalid-key-pattern" Error "A variable's name has doubled underscores, or characters that no name may have."
        Variables "price<<__||_>>plan: mutable string";
    InvalidVariableName "invalid-variable-name" Error "A variable's name starts or ends with an underscore."
        Variables "plan<<_||>>: mutable string";
    VariableDefaultTypeMismatch "variable-default-type-mismatch" Warning "A default is not of the declared type."
        Variables "visits: mutable number = <<\"0\"||0>>";
    MutableVariableCannotHaveSource "mutable-variable-cannot-have-source" Error "A `mutable` variable has a `source`."
        Variables "session: <<mutable||linked>> string\n  source: @MessagingSession.Id";
    LinkedVariableMissingSource "linked-variable-missing-source" Error "A `linked` variable has no `source`."
        Variables "session: linked string<<||\n  source: @MessagingSession.Id>>";
    LinkedVariableCannotBeList "linked-variable-cannot-be-list" Error "A `linked` variable is a list."
        Variables "session: linked <<list[string]||string>>\n  source: @MessagingSession.Id";
    LinkedVariableCannotBeObject "linked-variable-cannot-be-object" Error "A `linked` variable is an object."
        Variables "session: linked <<object||string>>\n  source: @MessagingSession.Id";
    LinkedVariableCannotHaveDefault "linked-variable-cannot-have-default" Error "A `linked` variable has a default."
        Variables "session: linked string<< = \"\"||>>\n  source: @MessagingSession.Id";
    ConstraintAllowedNamespaces "constraint-allowed-namespaces" Error "A `source` is not a field of `@MessagingSession`, `@MessagingEndUser` or `@VoiceCall`."
        Variables "session: linked string\n  source: @<<Session||MessagingSession>>.Id";
    SystemMessageMutableVariable "system-message-mutable-variable" Error "The welcome or error message reads a variable that is neither linked nor external."
        Top "system:\n  messages:\n    error: | Sorry<<, {!@variables.name}||>>.";
    UnusedVariable "unused-variable" Info "Nothing reads or writes a variable. Linked variables are exempt, because the platform reads them."
        Alone "config:\n  developer_name: \"Desk\"\n<<variables:\n  spare: mutable string\n||>>start_agent desk:\n  description: \"Front desk\"";

    #[section = "Expressions"]
    UndefinedReference "undefined-reference" Error "A reference names nothing that is declared. It is reported once, however often it is used. Where Salesforce lets the name pass, it is a warning."
        Logic "| Greet {!@variables.<<nmae||name>>}.";
    ConstraintResolvedType "constraint-resolved-type" Error "A reference is of the wrong kind for its place."
        Hook "transition to <<@variables.name||@subagent.desk>>";
    UnknownIdentifier "unknown-identifier" Error "A bare word stands where a value should."
        Logic "set @variables.name = <<guest||\"guest\">>";
    IdentifierConfusableBoolean "identifier-confusable-boolean" Error "`True` or `False` is in the wrong case."
        Logic "set @variables.ready = <<true||True>>";
    IdentifierConfusableNone "identifier-confusable-none" Error "`None` is in the wrong case."
        Logic "set @variables.name = <<none||None>>";
    NullNotAllowed "null-not-allowed" Error "`null` stands for `None`."
        Logic "set @variables.name = <<null||None>>";
    UnsupportedOperator "unsupported-operator" Error "`*` and `/` do not compile."
        Logic "set @variables.count = @variables.count <<* 2||+ @variables.count>>";
    UnsupportedExpression "unsupported-expression" Error "Logic holds a list or object literal, a bare namespace, or an action or subagent as a value."
        Logic "if len(@variables.name) <<== []||== 0>>:\n  | Ask for a name.";
    InvalidSpreadContext "invalid-spread-context" Error "`*` stands before something that is not a function's argument."
        Logic "set @variables.count = <<*||>>@variables.count";
    InvalidConnectedSubagentReference "invalid-connected-subagent-reference" Error "Prose names a connected subagent, rather than the reasoning action that calls it."
        Logic "| Use {!<<@connected_subagent.billing||@actions.find>>}.";
    AvailableWhenNonBoolean "available-when-non-boolean" Warning "A guard is plainly not true or false."
        Tools "look_up: @actions.find\n  available when @variables.count<<|| > 0>>";
    UnknownFunction "unknown-function" Error "A function is not built in."
        Logic "set @variables.count = <<size||len>>(@variables.name)";
    NamespaceFunctionCall "namespace-function-call" Error "A value is called as if it had methods."
        Logic "set @variables.name = <<@variables.name.lower()||lower(@variables.name)>>";
    IndirectFunctionCall "indirect-function-call" Error "What is called is not a function's name."
        Logic "set @variables.count = <<\"len\"||len>>(@variables.name)";
    FunctionArgumentCount "function-argument-count" Error "A function has too many or too few arguments."
        Logic "set @variables.count = len(<<||@variables.name>>)";
    FunctionArgumentType "function-argument-type" Error "`concat` is given something other than text. For other functions, a wrong type is a warning."
        Logic "set @variables.name = concat(\"No. \", <<@variables.count||to_json(@variables.count)>>)";
    InvalidFunctionKeyword "invalid-function-keyword" Error "An argument has a name other than the `sep` of `concat`."
        Logic "set @variables.name = concat(\"a\", \"b\", <<glue||sep>>=\"-\")";
    DuplicateFunctionKeyword "duplicate-function-keyword" Error "`sep` is given twice."
        Logic "set @variables.name = concat(\"a\", sep=\"-\"<<, sep=\"+\"||>>)";
    InvalidFunctionArgumentOrder "invalid-function-argument-order" Error "A plain argument follows `sep`."
        Logic "set @variables.name = concat(\"a\", <<sep=\"-\", \"b\"||\"b\", sep=\"-\">>)";
    InvalidJsonpath "invalid-jsonpath" Error "A literal selector is malformed."
        Logic "| Shelf {!json_path(from_json(@variables.name), \"<<||$.>>shelf\")}.";
    BareUploadedFilesReference "bare-uploaded-files-reference" Error "`uploaded_files` is used whole."
        Logic "| Describe {!@system_variables.uploaded_files<<||[0]>>}.";
    UnsupportedSliceTarget "unsupported-slice-target" Error "`@system_variables` itself is sliced."
        Logic "| Describe {!@system_variables<<||.uploaded_files>>[0:2]}.";

    #[section = "Statements"]
    UnsupportedNestedIf "unsupported-nested-if" Error "In a hook or in instructions, an `if` stands inside another (R30)."
        Logic "if @variables.ready<<:\n  if|| and>> @variables.count > 0:\n    | Go ahead.";
    TemplateInDeterministicProcedure "template-in-deterministic-procedure" Error "A hook holds text for the model."
        Hook "<<| Be brief.||set @variables.ready = True>>";
    UnsupportedSystemInstructionStatement "unsupported-system-instruction-statement" Error "System instructions hold something other than text and `if`."
        Top "system:\n  instructions: ->\n    | Be brief.<<\n    set @variables.ready = True||>>";
    MisplacedStatement "misplaced-statement" Error "A statement is not allowed where it stands, such as `say` outside a workflow or `ask for` in the start agent."
        Logic "<<say \"Hello.\"||| Say hello.>>";
    TransitionMissingTarget "transition-missing-target" Error "A transition has no destination."
        Hook "transition<<|| to @subagent.desk>>";
    TransitionMultipleTargets "transition-multiple-targets" Error "A transition has several destinations."
        Hook "transition to @subagent.desk<<, to @subagent.helper||>>";
    HandoffInOnExit "handoff-in-on-exit" Error "A custom subagent's `on_exit` transitions, escalates or ends the session."
        Top "subagent shop:\n  description: \"Shop\"\n  schema: \"node://commerce/shopper_agent/v1\"\n  on_exit:\n    <<escalate||set @variables.ready = False>>";
    RunUtilsUnsupported "run-utils-unsupported" Error "`run` names a utility."
        Hook "<<run @utils.||>>escalate";
    SubagentUnknownAction "subagent-unknown-action" Error "`run` names a reasoning action, not a definition."
        Hook "run @actions.<<go_back||find>>";
    RunWithEllipsis "run-with-ellipsis" Error "A `run` leaves an input to the model."
        Hook "run @actions.find\n  with item = <<...||@variables.name>>";
    RunMissingInput "run-missing-input" Warning "A `run` does not bind a required input."
        Hook "run @actions.reserve<<||\n  with item = \"drill\">>";
    InvalidRunOption "invalid-run-option" Error "A `key: value` line under `run` is not a valid `execution_mode`."
        Hook "run @actions.find\n  execution_mode: \"<<later||blocking>>\"";
    DuplicateRunOption "duplicate-run-option" Error "A `run` has two `execution_mode` lines."
        Hook "run @actions.find\n  execution_mode: \"blocking\"<<\n  execution_mode: \"blocking\"||>>";
    NonBlockingStateUpdate "non-blocking-state-update" Error "A `fire_and_forget` run has a `set` line."
        Hook "run @actions.find\n  execution_mode: \"<<fire_and_forget||blocking>>\"\n  set @variables.ready = True";
    DuplicateClause "duplicate-clause" Warning "An input is bound twice."
        Hook "run @actions.find\n  with item = \"drill\"<<\n  with item = \"saw\"||>>";
    CollectRemoved "collect-removed" Error "The script uses `collect`, which `ask for` has replaced."
        Logic "<<collect||ask for>> @variables.answer\n  <<message||instructions>>: \"Get their size.\"";
    CollectMessageRemoved "collect-message-removed" Error "`ask for` has the old key `message`."
        Logic "ask for @variables.answer\n  <<message||instructions>>: \"Get their size.\"";
    CollectMissingInstructions "collect-missing-instructions" Error "`ask for` has no `instructions`."
        Logic "ask for @variables.answer<<||\n  instructions: \"Get their size.\">>";
    CollectTargetAlreadySet "collect-target-already-set" Warning "`ask for` names a variable that already has a value."
        Logic "ask for @variables.<<name||answer>>\n  instructions: \"Get their size.\"";
    CollectConditionContradicts "collect-condition-contradicts" Warning "The test around an `ask for` cannot hold while its variable is `None`."
        Logic "if @variables.<<answer||ready>>:\n  ask for @variables.answer\n    instructions: \"Get their size.\"";
    AskForBetaServices "ask-for-beta-services" Info "`ask for` is in beta."
        Logic "<<ask for @variables.answer\n  instructions: \"Get their size.\"||| Ask for their size.>>";

    #[section = "Actions and reasoning actions"]
    InvalidActionTarget "invalid-action-target" Error "A target is not an address of a kind that Salesforce can run. One that lacks `//` or a name is a warning."
        Action "target: \"<<https||flow>>://Count_Items\"";
    PlaceholderActionTarget "placeholder-action-target" Warning "A target is still a placeholder."
        Action "target: \"<<placeholder||flow>>://Count_Items\"";
    ActionMissingDescription "action-missing-description" Info "An action has no description."
        Top "subagent stock:\n  description: \"Stock\"\n  actions:\n    count:<<||\n      description: \"Counts items\">>\n      target: \"flow://Count_Items\"";
    ObjectTypeMissingSchema "object-type-missing-schema" Warning "An object input or output does not name its shape."
        Action "target: \"flow://Count_Items\"\noutputs:\n  item: object<<||\n    complex_data_type_name: \"lightning__recordInfoType\">>";
    ComplexDataTypeOnPrimitive "complex-data-type-on-primitive" Warning "An input or output that is no object names a shape."
        Action "target: \"flow://Count_Items\"\noutputs:\n  total: <<number||object>>\n    complex_data_type_name: \"lightning__numberType\"";
    MissingActionReference "missing-action-reference" Error "A reasoning action does not say what it does."
        Tools "look_up:<<|| @actions.find>>\n  description: \"Looks an item up\"";
    ActionUnknownInput "action-unknown-input" Error "`with` names an input that the action lacks. Under a `run` outside workflows this is a warning."
        Tools "look_up: @actions.find\n  with <<thing||item>> = ...";
    ActionUnknownOutput "action-unknown-output" Error "`@outputs` names an output that the action lacks."
        Tools "look_up: @actions.find\n  set @variables.ready = @outputs.<<exists||found>>";
    ActionMissingInput "action-missing-input" Info "A reasoning action does not bind an input. The model fills a required one; any other is left out (R10)."
        Tools "book: @actions.reserve<<||\n  with item = ...>>";
    ActionOutputsAllFiltered "action-outputs-all-filtered" Warning "The model can call an action, but sees none of its outputs."
        Top "subagent stock:\n  description: \"Stock\"\n  actions:\n    count:\n      description: \"Counts items\"\n      target: \"flow://Count_Items\"\n      outputs:\n        total: number\n          filter_from_agent: <<True||False>>\n  reasoning:\n    actions:\n      count: @actions.count";
    SetVariablesUnknownVariable "set-variables-unknown-variable" Error "`setVariables` names something that is not a variable."
        Tools "note: @utils.setVariables\n  with <<nickname||name>> = ...";
    SetVariablesImmutableTarget "set-variables-immutable-target" Error "`setVariables` names a variable that is not `mutable`."
        Tools "note: @utils.setVariables\n  with <<branch||name>> = ...";
    SetVariablesChainedAction "set-variables-chained-action" Error "`setVariables` is followed by `run` or `transition`."
        Tools "note: @utils.setVariables\n  with name = ...<<\n  run @actions.find||>>";
    ExecutionModeUnsupported "execution-mode-unsupported" Error "A utility or a classifier's route is `fire_and_forget`."
        Tools "call: <<@utils.escalate||@actions.find>>\n  execution_mode: \"fire_and_forget\"";
    NonBlockingOutputUnavailable "non-blocking-output-unavailable" Error "The outputs of a `fire_and_forget` action are read or rendered."
        Tools "look_up: @actions.find\n  execution_mode: \"<<fire_and_forget||blocking>>\"\n  set @variables.ready = @outputs.found";

    #[section = "Kinds of subagent"]
    HyperclassifierNonTransition "hyperclassifier-non-transition" Error "A classifier has a reasoning action that is not a transition (R21)."
        Top "subagent sorter:\n  description: \"Routes\"\n  model_config:\n    model: \"model://sfdc_ai__DefaultEinsteinHyperClassifier\"\n  reasoning:\n    actions:\n      go: @utils.<<escalate||transition to @subagent.desk>>";
    HyperclassifierBeforeReasoning "hyperclassifier-before-reasoning" Error "A classifier has `before_reasoning`."
        Top "subagent sorter:\n  description: \"Routes\"\n  model_config:\n    model: \"model://sfdc_ai__Default<<EinsteinHyperClassifier||GPT41>>\"\n  before_reasoning:\n    set @variables.ready = True";
    HyperclassifierAfterReasoning "hyperclassifier-after-reasoning" Error "A classifier has `after_reasoning`."
        Top "subagent sorter:\n  description: \"Routes\"\n  model_config:\n    model: \"model://sfdc_ai__Default<<EinsteinHyperClassifier||GPT41>>\"\n  after_reasoning:\n    set @variables.ready = True";
    ConnectedAgentUnsupportedScheme "connected-agent-unsupported-scheme" Error "A connected subagent's target is not `agent://` or `agentforce://`."
        Top "connected_subagent billing:\n  target: \"<<flow||agent>>://Billing\"";
    InvalidConnectedSubagentTargetName "invalid-connected-subagent-target-name" Error "The name in a connected subagent's target is malformed."
        Top "connected_subagent billing:\n  target: \"agent://Billing<<-||_>>Agent\"";
    BoundInputRequired "bound-input-required" Error "A connected subagent's input is not bound."
        Top "connected_subagent billing:\n  target: \"agent://Billing\"\n  inputs:\n    customer: string<<|| = @variables.name>>";
    BoundInputNotVariable "bound-input-not-variable" Error "A connected subagent's input is bound to an expression."
        Top "connected_subagent billing:\n  target: \"agent://Billing\"\n  inputs:\n    customer: string = @variables.name<< + \"!\"||>>";
    BoundInputNotLinkedOrMutable "bound-input-not-linked-or-mutable" Error "A connected subagent's input is bound to a variable that is neither linked nor mutable."
        Top "connected_subagent billing:\n  target: \"agent://Billing\"\n  inputs:\n    customer: string = @variables.<<branch||name>>";
    CustomSubagentValidation "custom-subagent-validation" Error "One of Salesforce's custom subagents has instructions, hooks or parameters that it does not take."
        Top "subagent shop:\n  description: \"Shop\"\n  schema: \"node://commerce/shopper_agent/v1\"\n  <<before_reasoning||on_init>>:\n    set @variables.ready = True";
    ByonNotForProduction "byon-not-for-production" Warning "A subagent is a node of your own, which Salesforce allows only in test orgs."
        Top "subagent shop:\n  description: \"Shop\"\n  schema: \"node://<<byon/acme/shop||commerce/shopper_agent>>/v1\"";
    InvalidSkillShape "invalid-skill-shape" Error "A skill has both a target and instructions, neither, or instructions without a description."
        Top "skill_definitions:\n  ladders:\n    instructions: \"Keep three points of contact.\"<<||\n    description: \"Ladder safety\">>";
    InvalidSkillTarget "invalid-skill-target" Error "A skill's target is not `skill://Name`."
        Top "skill_definitions:\n  ladders:\n    target: \"<<flow||skill>>://Ladders\"";

    #[section = "Workflows"]
    WorkflowBetaNotice "workflow-beta-notice" Info "Workflows are in beta."
        Top "<<workflow||subagent>> renew:\n  description: \"Renews a loan\"<<\n  steps:\n    say \"Done.\"||>>";
    WorkflowStepFormRequired "workflow-step-form-required" Error "A workflow has no steps."
        Top "workflow renew:\n  description: \"Renews a loan\"<<||\n  steps:\n    say \"Done.\">>";
    WorkflowStepFormConflict "workflow-step-form-conflict" Error "A workflow has both `steps` and named steps."
        Top "workflow renew:\n  description: \"Renews a loan\"\n  <<steps||step open>>:\n    say \"Hello.\"\n  step close:\n    say \"Done.\"";
    WorkflowEmptySteps "workflow-empty-steps" Error "`steps` is empty."
        Top "workflow renew:\n  description: \"Renews a loan\"\n  steps:<<||\n    say \"Done.\">>";
    WorkflowEmptyStep "workflow-empty-step" Error "A named step is empty."
        Top "workflow renew:\n  description: \"Renews a loan\"\n  step close:<<||\n    say \"Done.\">>";
    WorkflowDuplicateNodeName "workflow-duplicate-node-name" Error "A workflow shares its name with a subagent."
        Top "workflow <<desk||renew>>:\n  description: \"Renews a loan\"\n  steps:\n    say \"Done.\"";
    WorkflowWithEllipsis "workflow-with-ellipsis" Error "A workflow's `run` leaves an input to the model."
        Steps "run @actions.reserve\n  with item = <<...||@variables.name>>";
    WorkflowActionMissingInput "workflow-action-missing-input" Error "A workflow's `run` does not bind a required input."
        Steps "run @actions.reserve<<||\n  with item = \"drill\">>";
    WorkflowUnknownAction "workflow-unknown-action" Error "A workflow uses a top-level action rather than one of its own."
        Goal "actions:\n  log:\n    description: \"Writes a log line\"\n    target: \"flow://Log\"\nworkflow renew:\n  description: \"Renews a loan\"\n  steps:\n    <<run @actions.log||say \"Done.\">>";
    WorkflowDoTooLong "workflow-do-too-long" Error "A task has more than 1,000 characters."
        Steps "| Agree on a day.<< And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on. And so on.||>>";
    WorkflowDoUnsupportedReference "workflow-do-unsupported-reference" Error "A task inserts something other than variables, knowledge or one whole action."
        Steps "| Tell them {!<<@outputs.found||@variables.ready>>}.";
    WorkflowSelfTransition "workflow-self-transition" Warning "A workflow transitions to itself."
        Steps "transition to <<@workflow.booking||@subagent.desk>>";

    #[section = "Agent settings"]
    ConfigMissingAgentName "config-missing-agent-name" Error "`config` has neither `developer_name` nor `agent_name`."
        Alone "config:\n  <<agent_label||developer_name>>: \"Desk\"\nstart_agent desk:\n  description: \"Front desk\"";
    ConfigDuplicateAgentName "config-duplicate-agent-name" Error "`config` has both `developer_name` and `agent_name`."
        Config "<<agent_name||agent_label>>: \"Desk\"";
    AgentTypeNotAllowed "agent-type-not-allowed" Error "`agent_type` is not one of Salesforce's."
        Config "agent_type: \"<<Employee||AgentforceEmployeeAgent>>\"";
    ConfigMissingDefaultAgentUser "config-missing-default-agent-user" Error "A service agent has no user."
        Alone "config:\n  developer_name: \"Desk\"\n  agent_type: \"AgentforceServiceAgent\"<<||\naccess:\n  default_agent_user: \"desk@example.com\">>\nstart_agent desk:\n  description: \"Front desk\"";
    ConfigInvalidDefaultAgentUserNone "config-invalid-default-agent-user-none" Error "The user is `None`, and the agent is not an employee agent."
        Config "default_agent_user: None<<||\nagent_type: \"AgentforceEmployeeAgent\">>";
    ConfigDefaultAgentUserConflict "config-default-agent-user-conflict" Warning "The user is set under both `config` and `access`."
        Alone "config:\n  developer_name: \"Desk\"<<\n  default_agent_user: \"old@example.com\"||>>\naccess:\n  default_agent_user: \"desk@example.com\"\nstart_agent desk:\n  description: \"Front desk\"";
    AccessSharingPolicyNotAllowed "access-sharing-policy-not-allowed" Error "An employee agent has a `sharing_policy`."
        Top "access:\n  default_agent_user: None<<\n  sharing_policy:\n    use_default_sharing_entities: True||>>";
    AccessVerifiedCustomerRecordAccessNotAllowed "access-verified-customer-record-access-not-allowed" Error "An employee agent has `verified_customer_record_access`."
        Top "access:\n  default_agent_user: None<<\n  verified_customer_record_access:\n    use_default_objects: True||>>";
    BillingAgentType "billing-agent-type" Error "An agent that is not a service agent has `billing`."
        Config "<<agent_type: \"AgentforceEmployeeAgent\"\n||>>billing:\n  mode: \"ACTION_BASED\"";
    DeprecatedBillingMode "deprecated-billing-mode" Warning "The billing mode is `OUTCOME_BASED`."
        Config "billing:\n  mode: \"<<OUTCOME||RESOLUTION>>_BASED\"";
    RuntimeUserSkillsAgentType "runtime-user-skills-agent-type" Error "A service agent sets `user_skills`."
        Config "agent_type: \"Agentforce<<Service||Employee>>Agent\"\ndefault_agent_user: \"desk@example.com\"\nruntime:\n  user_skills: True";
    DisabledAdditionalParameter "disabled-additional-parameter" Error "`config` turns the graph runtime off."
        Config "<<additional_parameter__disable_graph_runtime||debug>>: True";
    DeprecatedAdditionalParameter "deprecated-additional-parameter" Warning "An additional parameter now has a field under `runtime`."
        Config "<<additional_parameter__||runtime:\n  >>reset_to_initial_node: False";
    ExperimentalAdditionalParameter "experimental-additional-parameter" Warning "`config` has any other additional parameter."
        Config "<<additional_parameter__trace||debug>>: True";
    LiveExperimental "live-experimental" Warning "The `live` block is experimental."
        Top "<<live:\n  enabled: True||language:\n  adaptive: True>>";
    RecommendedPromptsAgentType "recommended-prompts-agent-type" Error "An agent that is not an employee agent has `recommended_prompts`."
        Alone "config:\n  developer_name: \"Desk\"<<||\n  agent_type: \"AgentforceEmployeeAgent\">>\nsystem:\n  recommended_prompts:\n    in_conversation: True\nstart_agent desk:\n  description: \"Front desk\"";
    RecommendedPromptsWelcomeScreen "recommended-prompts-welcome-screen" Error "There are starter prompts, but no welcome screen."
        Top "system:\n  recommended_prompts:\n    welcome_screen: <<False||True>>\n    starter_prompts: [\"Borrow\", \"Renew\", \"Return\"]";
    RecommendedPromptsMinEntries "recommended-prompts-min-entries" Error "There are fewer than 3 starter prompts."
        Top "system:\n  recommended_prompts:\n    welcome_screen: True\n    starter_prompts: [\"Borrow\", \"Renew\"<<||, \"Return\">>]";
    RecommendedPromptsMaxEntries "recommended-prompts-max-entries" Error "There are more than 20 starter prompts."
        Top "system:\n  recommended_prompts:\n    welcome_screen: True\n    starter_prompts: [\"a\", \"b\", \"c\"<<, \"d\", \"e\", \"f\", \"g\", \"h\", \"i\", \"j\", \"k\",\n      \"l\", \"m\", \"n\", \"o\", \"p\", \"q\", \"r\", \"s\", \"t\", \"u\"||>>]";
    RecommendedPromptsLength "recommended-prompts-length" Error "A starter prompt is empty, or longer than 50 characters."
        Top "system:\n  recommended_prompts:\n    welcome_screen: True\n    starter_prompts: [\"Borrow\", \"Renew\", \"<<||Return>>\"]";
    RecommendedPromptsType "recommended-prompts-type" Error "A starter prompt is not text."
        Top "system:\n  recommended_prompts:\n    welcome_screen: True\n    starter_prompts: [\"Borrow\", \"Renew\", <<3||\"Return\">>]";
    AdaptiveLanguageOverrides "adaptive-language-overrides" Warning "A locale is set, and ignored, beside `adaptive: True`."
        Top "language:\n  adaptive: True<<\n  default_locale: \"en_US\"||>>";
    VoiceAdaptiveConflict "voice-adaptive-conflict" Warning "Adaptive language is combined with voice."
        Top "language:\n  <<adaptive: True||default_locale: \"en_US\">>\nmodality voice:\n  voice_id: \"a1\"";
    VoiceVersionMixing "voice-version-mixing" Error "Older and newer voice settings are mixed."
        Top "modality voice:\n  session_language_switching: \"Monolingual\"\n  <<voice_id||outbound:\n    persona_id>>: \"a1\"";
    VoiceLanguageNotDeclared "voice-language-not-declared" Error "Voice speaks a locale that the agent's `language` block lacks."
        Top "language:\n  default_locale: \"en_US\"\nmodality voice:\n  language:\n    default_locale: \"<<fr||en_US>>\"";
    VoiceLanguageMissingLanguageBlock "voice-language-missing-language-block" Warning "Voice has languages, but the agent has no `language` block."
        Top "<<||language:\n  default_locale: \"fr\"\n>>modality voice:\n  language:\n    default_locale: \"fr\"";
    VoiceLanguageSettingsNotDeclared "voice-language-settings-not-declared" Error "`language_settings` names a locale that voice does not speak."
        Top "language:\n  default_locale: \"en_US\"\nmodality voice:\n  language_settings:\n    <<fr||en_US>>:\n      outbound:\n        persona_id: \"a1\"";

    #[section = "Connections and response formats"]
    ConnectionMissingRequiredFields "connection-missing-required-fields" Error "A connection has no settings."
        Top "connection telephony:<<||\n  adaptive_response_allowed: True>>";
    ConnectionMissingPairedField "connection-missing-paired-field" Error "Only one of a route's type and name is given."
        Top "connection service_email:\n  outbound_route_name: \"flow://Queue\"<<||\n  outbound_route_type: \"OmniChannelFlow\">>";
    ConnectionDisallowedField "connection-disallowed-field" Error "A connection has a field that its channel forbids."
        Top "connection slack:\n  <<escalation_message: \"One moment.\"||adaptive_response_allowed: True>>";
    ConnectionFieldNotUsed "connection-field-not-used" Warning "A connection has a field that its channel ignores."
        Top "connection <<customer_web_client||service_email>>:\n  inputs:\n    footer: string";
    ConnectionDuplicateName "connection-duplicate-name" Warning "Two connections differ only in case or underscores."
        Top "connection telephony:\n  label: \"Phone\"\nconnection <<Telephony||kiosk>>:\n  label: \"Kiosk\"";
    ConnectionInputInvalidType "connection-input-invalid-type" Error "A connection's input is not a string, number or boolean."
        Top "connection service_email:\n  inputs:\n    footer: <<list[string]||string>>";
    ConnectionInputInvalidProperty "connection-input-invalid-property" Error "A connection's input has a field other than `description`."
        Top "connection service_email:\n  inputs:\n    footer: string\n      <<label||description>>: \"Footer\"";
    ConditionalConnectionInstructionsInput "conditional-connection-instructions-input" Error "A connection's instructions have an `if` and also read its inputs."
        Top "connection service_email:\n  inputs:\n    footer: string\n  additional_system_instructions: ->\n    <<if @variables.ready:\n      ||>>| End with {!@inputs.footer}.";
    ResponseActionInvalidReference "response-action-invalid-reference" Error "A response action does not name a response format."
        Top "connection telephony:\n  label: \"Phone\"<<\n  reasoning:\n    response_actions:\n      menu: \"choices\"||>>";
    ResponseFormatReservedName "response-format-reserved-name" Error "A response format is called `json`."
        Formats "<<json||plain>>:\n  description: \"Plain text\"\n  target: \"system://ESTypeMessage\"";
    ResponseFormatInvalidTarget "response-format-invalid-target" Error "A format's target is not `scheme://Name`."
        Formats "plain:\n  description: \"Plain text\"\n  target: \"<<||apex://>>Plain\"\n  inputs:\n    text: string";
    ResponseFormatUnsupportedTargetScheme "response-format-unsupported-target-scheme" Error "A format's target has a scheme that cannot render."
        Formats "plain:\n  description: \"Plain text\"\n  target: \"<<api||apex>>://Plain\"\n  inputs:\n    text: string";
    ResponseFormatUnknownSystemTarget "response-format-unknown-system-target" Warning "A format names a system target that is not known."
        Formats "plain:\n  description: \"Plain text\"\n  target: \"system://Messaging<<Menu||Choices>>\"\n  inputs:\n    text: string";
    ResponseFormatInputsIgnoredForTarget "response-format-inputs-ignored-for-target" Warning "A format has inputs that its target ignores."
        Formats "plain:\n  description: \"Plain text\"\n  target: \"system://ESTypeMessage\"<<\n  inputs:\n    text: string||>>";
    MissingTypeKeyword "missing-type-keyword" Error "A `type:` entry names no type."
        Inputs "size:\n  type:<<|| number>>\n    minimum: 1";
    UnexpectedTypeParameters "unexpected-type-parameters" Error "A type that takes no parameters has some."
        Inputs "size:\n  type: <<boolean||number>>\n    minimum: 1";
    ResponseFormatListMissingValue "response-format-list-missing-value" Error "A list input does not say what it holds."
        Inputs "sizes:\n  type: list\n    max_items: 3<<||\n    value: string>>";
    ResponseFormatListDefaultNonPrimitive "response-format-list-default-non-primitive" Error "A list's default holds something other than literals."
        Inputs "sizes: list[string] = [<<@variables.name||\"small\">>]";
    ResponseFormatObjectMissingFields "response-format-object-missing-fields" Warning "An object input has no fields."
        Inputs "item:\n  type: object<<||\n    fields:\n      title: string>>";
    ResponseFormatFieldsOnNonObject "response-format-fields-on-non-object" Error "An input that is not an object has fields."
        Inputs "item:<< string||>>\n  type: object\n    fields:\n      title: string";
    ResponseFormatInvalidSchemaUri "response-format-invalid-schema-uri" Error "An input's `schema` is not an address."
        Inputs "form: object\n  schema: \"<<||messaging_component://>>Survey\"";
    ResponseFormatUnsupportedSchemaType "response-format-unsupported-schema-type" Error "An input's `schema` is not a component."
        Inputs "form: object\n  schema: \"<<apex||messaging_component>>://Survey\"";
    ResponseFormatSchemaInputNotExclusive "response-format-schema-input-not-exclusive" Error "An input with a `schema` is not the format's only one."
        Inputs "form: object\n  schema: \"messaging_component://Survey\"<<\ntitle: string||>>";
    ResponseFormatNestedSchema "response-format-nested-schema" Error "A nested field has a `schema`."
        Inputs "item:\n  type: object\n    fields:\n      form: string<<\n        schema: \"messaging_component://Survey\"||>>";
    ResponseFormatMessagingComponentMissingDefault "response-format-messaging-component-missing-default" Error "A messaging component's parameter has no default."
        Inputs "form:\n  schema: \"messaging_component://Survey\"\n  type: object\n    fields:\n      title: string<<|| = \"Survey\">>";
    ResponseFormatComponentWrongSurface "response-format-component-wrong-surface" Error "A component is used on a channel that cannot show it."
        Inputs "form: object\n  schema: \"<<lightning_web||messaging>>_component://c__survey\"";
    ResponseFormatInvalidComponentFqn "response-format-invalid-component-fqn" Error "A web component's name lacks its namespace."
        Top "connection customer_web_client:\n  response_formats:\n    card:\n      description: \"A card\"\n      inputs:\n        view: object\n          schema: \"lightning_web_component://<<||c__>>card\"";
    ResponseFormatComponentNonLiteralDefault "response-format-component-non-literal-default" Error "A web component's default is not a literal."
        Top "connection customer_web_client:\n  response_formats:\n    card:\n      description: \"A card\"\n      inputs:\n        view:\n          schema: \"lightning_web_component://c__card\"\n          type: object\n            fields:\n              title: string = <<@variables.name||\"Card\">>";

    #[section = "Rendering a result"]
    WhenConnectionOutsideAction "when-connection-outside-action" Error "`when` does not stand directly under a reasoning action."
        Logic "<<when @connection.messaging||if @system_variables.current_connection == \"messaging\":>>\n  | Be brief.";
    RenderOutsideWhen "render-outside-when" Error "`render` does not stand under `when`."
        Result "<<||when @connection.messaging\n  >>render: @response_formats.json";
    ShowAndReturnOutsideRender "show-and-return-outside-render" Error "`show_and_return` does not stand under `render`."
        Result "<<||when @connection.messaging\n  render: @response_formats.json\n    >>show_and_return: True";
    WhenNonConnectionRef "when-non-connection-ref" Error "`when` names something other than a connection."
        Result "when <<@variables.ready||@connection.messaging>>\n  render: @response_formats.json";
    WhenNonActionBinding "when-non-action-binding" Error "A utility or a delegation has a `when`."
        Renders "call: <<@utils.escalate||@actions.find>>\n  when @connection.messaging\n    render: @response_formats.json";
    RenderRuleDuplicateConnection "render-rule-duplicate-connection" Error "A reasoning action has two `when` blocks for one connection."
        Result "when @connection.messaging\n  render: @response_formats.json\nwhen @connection.<<messaging||customer_web_client>>\n  render: @response_formats.json";
    RenderRuleEmptyWhen "render-rule-empty-when" Error "A `when` has no `render`."
        Result "when @connection.messaging<<||\n  render: @response_formats.json>>";
    RenderRuleMultipleRender "render-rule-multiple-render" Error "A `when` has several `render` lines."
        Result "when @connection.messaging\n  render: @response_formats.json<<\n  render: @response_formats.json||>>";
    RenderRuleUnsupportedWhenStatement "render-rule-unsupported-when-statement" Error "A `when` holds something other than `render`."
        Result "when @connection.messaging\n  render: @response_formats.json\n<<  ||>>set @variables.ready = True";
    RenderRuleUnsupportedStatement "render-rule-unsupported-statement" Error "A `render` holds something other than `with` and `show_and_return`."
        Result "when @connection.messaging\n  render: @response_formats.json\n<<    ||>>set @variables.ready = True";
    RenderRuleInvalidFormatRef "render-rule-invalid-format-ref" Error "`render` does not name a format."
        Result "when @connection.messaging\n  render: <<\"json\"||@response_formats.json>>";
    RenderRuleFormatConnectionMismatch "render-rule-format-connection-mismatch" Error "The format belongs to another connection."
        Result "when @connection.messaging\n  render: @connection.<<customer_web_client||messaging>>.response_formats.json";
    RenderRuleFormatNotInConnection "render-rule-format-not-in-connection" Error "The connection has no such format."
        Result "when @connection.messaging\n  render: @response_formats.<<table||json>>";
    RenderRuleMultipleShowAndReturn "render-rule-multiple-show-and-return" Error "`show_and_return` is given twice."
        Result "when @connection.messaging\n  render: @response_formats.json\n    show_and_return: True<<\n    show_and_return: True||>>";
    RenderRuleShowAndReturnNotBool "render-rule-show-and-return-not-bool" Error "`show_and_return` is not `True` or `False`."
        Result "when @connection.messaging\n  render: @response_formats.json\n    show_and_return: <<\"yes\"||True>>";
    RenderWithPrimitiveNoFields "render-with-primitive-no-fields" Error "The `json` format is given inputs."
        Result "when @connection.messaging\n  render: @response_formats.<<json||card>>\n    with title = \"Found\"";
    RenderWithUnknownInput "render-with-unknown-input" Error "`with` names an input that the format lacks."
        Result "when @connection.messaging\n  render: @response_formats.card\n    with title = \"Found\"<<\n    with colour = \"red\"||>>";
    RenderWithMissingRequiredInput "render-with-missing-required-input" Error "A required input of the format is not bound."
        Result "when @connection.messaging\n  render: @response_formats.card<<||\n    with title = \"Found\">>";
    RenderWithRequiredNone "render-with-required-none" Error "A required input of the format is `None`."
        Result "when @connection.messaging\n  render: @response_formats.card\n    with title = <<None||\"Found\">>";
    RenderWithEllipsis "render-with-ellipsis" Error "An input of the format is left to the model."
        Result "when @connection.messaging\n  render: @response_formats.card\n    with title = <<...||\"Found\">>";
    RenderWithTypeMismatch "render-with-type-mismatch" Warning "An input of the format gets a value of another type."
        Result "when @connection.messaging\n  render: @response_formats.card\n    with title = <<1||\"Found\">>";
    RenderWithConstraintViolation "render-with-constraint-violation" Warning "A literal is outside the choices, range or length that the input declares."
        Result "when @connection.messaging\n  render: @response_formats.card\n    with title = \"<<||Found>>\"";
    RenderWithNonDisplayableOutput "render-with-non-displayable-output" Warning "An output is rendered without `is_displayable: True`."
        Result "when @connection.messaging\n  render: @response_formats.card\n    with title = <<@outputs.shelf||\"Found\">>";
    RenderWithComponentNonDictValue "render-with-component-non-dict-value" Error "A component is not given its parameters as an object."
        Result "when @connection.customer_web_client\n  render: @response_formats.panel\n    with view = <<\"Found\"||{\"title\": \"Found\"}>>";
    RenderWithNestedUnknownField "render-with-nested-unknown-field" Error "An object has a key that the input lacks."
        Result "when @connection.customer_web_client\n  render: @response_formats.panel\n    with view = {\"title\": \"Found\"<<, \"colour\": \"red\"||>>}";
    RenderWithNestedMissingRequiredField "render-with-nested-missing-required-field" Error "An object lacks a key that the input requires."
        Result "when @connection.customer_web_client\n  render: @response_formats.panel\n    with view = {<<||\"title\": \"Found\">>}";
    RenderWithComponentUnsupportedValue "render-with-component-unsupported-value" Error "A web component's parameter is neither an output nor a literal."
        Result "when @connection.customer_web_client\n  render: @response_formats.panel\n    with view = {\"title\": <<@variables.name||\"Found\">>}";
    RenderWithDuplicateRenderRule "render-with-duplicate-render-rule" Error "One action is rendered twice on `customer_web_client` in a subagent."
        Renders "look_up: @actions.find\n  when @connection.customer_web_client\n    render: @response_formats.json\nlook_again: @actions.find\n  when @connection.<<customer_web_client||messaging>>\n    render: @response_formats.json";

    #[section = "Goal-based agents"]
    GbaForbiddenStartAgent "gba-forbidden-start_agent" Error "A goal-based agent has a `start_agent`."
        Alone "config:\n  developer_name: \"Desk\"\n  agent_type: \"GoalBasedAgent\"\n<<start_agent desk:\n  description: \"Front desk\"||orchestrator agent:\n  reasoning:\n    instructions: | Keep loans in order.>>";
    GbaForbiddenSubagent "gba-forbidden-subagent" Error "A goal-based agent has a `subagent`."
        Goal "<<subagent||connected_subagent>> billing:\n  description: \"Billing\"<<||\n  target: \"agent://Billing\">>";
    GbaOnlyOrchestrator "gba-only-orchestrator" Error "Another type of agent has an `orchestrator`."
        Alone "config:\n  developer_name: \"Desk\"<<||\n  agent_type: \"GoalBasedAgent\">>\norchestrator agent:\n  reasoning:\n    instructions: | Keep loans in order.";
    GbaOnlyActions "gba-only-actions" Error "Another type of agent has top-level `actions`."
        Alone "config:\n  developer_name: \"Desk\"<<||\n  agent_type: \"GoalBasedAgent\">>\nactions:\n  log:\n    description: \"Writes a log line\"\n    target: \"flow://Log\"\n<<start_agent desk:\n  description: \"Front desk\"||orchestrator agent:\n  reasoning:\n    instructions: | Keep loans in order.>>";
    GbaOnlyBundles "gba-only-bundles" Error "Another type of agent has `bundles`."
        Alone "config:\n  developer_name: \"Desk\"<<||\n  agent_type: \"GoalBasedAgent\">>\nbundles:\n  stock:\n    target: \"bundle://stock\"\n<<start_agent desk:\n  description: \"Front desk\"||orchestrator agent:\n  reasoning:\n    instructions: | Keep loans in order.>>";
    GbaOnlyWorkflows "gba-only-workflows" Error "Another type of agent has `workflows`."
        Alone "config:\n  developer_name: \"Desk\"<<||\n  agent_type: \"GoalBasedAgent\">>\nworkflows:\n  chase:\n    prompt: \"Chase overdue loans.\"\n<<start_agent desk:\n  description: \"Front desk\"||orchestrator agent:\n  reasoning:\n    instructions: | Keep loans in order.>>";
    GbaOnlyTrigger "gba-only-trigger" Error "Another type of agent has a `trigger`."
        Alone "config:\n  developer_name: \"Desk\"<<||\n  agent_type: \"GoalBasedAgent\">>\nworkflows:\n  chase:\n    prompt: \"Chase overdue loans.\"\ntrigger:\n  daily:\n    schedule: \"@daily\"\n    target: @workflows.chase\n<<start_agent desk:\n  description: \"Front desk\"||orchestrator agent:\n  reasoning:\n    instructions: | Keep loans in order.>>";
    GbaOnlyContextSearch "gba-only-context-search" Error "Another type of agent has `context.search`."
        Alone "config:\n  developer_name: \"Desk\"<<||\n  agent_type: \"GoalBasedAgent\">>\ncontext:\n  search:\n    enabled: True\n<<start_agent desk:\n  description: \"Front desk\"||orchestrator agent:\n  reasoning:\n    instructions: | Keep loans in order.>>";
    GbaOnlyContextSalesforce "gba-only-context-salesforce" Error "Another type of agent has `context.salesforce`."
        Alone "config:\n  developer_name: \"Desk\"<<||\n  agent_type: \"GoalBasedAgent\">>\ncontext:\n  salesforce:\n    enabled: True\n<<start_agent desk:\n  description: \"Front desk\"||orchestrator agent:\n  reasoning:\n    instructions: | Keep loans in order.>>";
    GbaOnlyContextDataCloud "gba-only-context-data_cloud" Error "Another type of agent has `context.data_cloud`."
        Alone "config:\n  developer_name: \"Desk\"<<||\n  agent_type: \"GoalBasedAgent\">>\ncontext:\n  data_cloud:\n    enabled: True\n<<start_agent desk:\n  description: \"Front desk\"||orchestrator agent:\n  reasoning:\n    instructions: | Keep loans in order.>>";
    WorkflowExactlyOneTarget "workflow-exactly-one-target" Error "An entry of `workflows` has neither a prompt nor an agent nor a target, or a target beside them."
        Goal "workflows:\n  chase:\n    prompt: \"Chase overdue loans.\"<<\n    target: \"workflow://chase\"||>>";
    InvalidWorkflowAgent "invalid-workflow-agent" Error "An entry of `workflows` names an agent that the script lacks."
        Goal "workflows:\n  chase:\n    <<agent: @subagent.nobody||prompt: \"Chase overdue loans.\">>";
    InvalidCronSchedule "invalid-cron-schedule" Error "A schedule is not five cron fields or a shorthand."
        Goal "workflows:\n  chase:\n    prompt: \"Chase overdue loans.\"\ntrigger:\n  daily:\n    schedule: \"0 <<25||9>> * * MON-FRI\"\n    target: @workflows.chase";
    InvalidTriggerTarget "invalid-trigger-target" Error "A trigger does not name an entry of `workflows`."
        Goal "workflows:\n  chase:\n    prompt: \"Chase overdue loans.\"\ntrigger:\n  daily:\n    schedule: \"@daily\"\n    target: @<<variables||workflows>>.chase";
    InvalidNodeBundleReference "invalid-node-bundle-reference" Error "An item of a block's `bundles` is not one of the agent's bundles."
        Goal "bundles:\n  stock:\n    target: \"bundle://stock\"\ntopic counting:\n  description: \"Counts stock\"\n  bundles: [<<\"stock\"||@bundles.stock>>]";

    #[section = "Flows"]
    MissingDialect "missing-dialect" Error "A flow lacks the header that selects its dialect."
        Alone "<<||# @dialect: AGENTFABRIC=1\n>>trigger start:\n  kind: \"a2a\"\n  target: \"brokers://desk/a2a\"\n  on_message: ->\n    transition to @echo.done\necho done:\n  kind: \"a2a:status_update_event\"\n  state: \"TASK_STATE_COMPLETED\"";
    InvalidVersion "invalid-version" Error "The header asks for a major version of Agent Fabric that does not exist."
        Alone "# @dialect: AGENTFABRIC=<<2||1>>\ntrigger start:\n  kind: \"a2a\"\n  target: \"brokers://desk/a2a\"\n  on_message: ->\n    transition to @echo.done\necho done:\n  kind: \"a2a:status_update_event\"\n  state: \"TASK_STATE_COMPLETED\"";
    TablereadOnly "tableread-only" Warning "Python, inline subagents, top K and the retry count are our additions. A script with them cannot be deployed."
        Llm "<<top_k: 40||top_p: 0.9>>";
    ConnectionUri "connection-uri" Error "A target has the wrong scheme for its kind."
        Alone "# @dialect: AGENTFABRIC=1\ntrigger start:\n  kind: \"a2a\"\n  target: \"<<https||brokers>>://desk/a2a\"\n  on_message: ->\n    transition to @echo.done\necho done:\n  kind: \"a2a:status_update_event\"\n  state: \"TASK_STATE_COMPLETED\"";
    AgenticLlmRequired "agentic-llm-required" Error "A block needs a model, and neither it nor `config` names one."
        Flow "generator write:<<||\n  llm: @llm.main>>\n  prompt: | Write a greeting.\n  on_exit: ->\n    transition to @echo.done";
    TriggerDuplicateKind "trigger-duplicate-kind" Error "A flow has two triggers."
        Flow "<<trigger other:\n  kind: \"a2a\"\n  target: \"brokers://desk/a2a\"\n  on_message: ->\n    transition to @echo.done||# One trigger is enough.>>";
    TriggerOnMessageTransition "trigger-on-message-transition" Error "`on_message` holds something other than one transition."
        Alone "# @dialect: AGENTFABRIC=1\ntrigger start:\n  kind: \"a2a\"\n  target: \"brokers://desk/a2a\"\n  on_message: ->\n    transition to @echo.done<<\n    transition to @echo.done||>>\necho done:\n  kind: \"a2a:status_update_event\"\n  state: \"TASK_STATE_COMPLETED\"";
    OnExitTransitionOnly "on-exit-transition-only" Error "`on_exit` holds something other than a transition."
        Flow "executor tidy:\n  do: ->\n    set @variables.note = \"\"\n  on_exit: ->\n    <<set @variables.note = \"done\"\n    ||>>transition to @echo.done";
    OnExitSingleTransition "on-exit-single-transition" Error "`on_exit` holds two transitions."
        Flow "executor tidy:\n  do: ->\n    set @variables.note = \"\"\n  on_exit: ->\n    <<transition to @router.choose\n    ||>>transition to @echo.done";
    TerminalRequiresStatusUpdate "terminal-requires-status-update" Error "The flow stops at a block, and no echo before it has ended the task."
        Flow "executor tidy:\n  do: ->\n    set @variables.note = \"\"<<||\n  on_exit: ->\n    transition to @echo.done>>";
    CycleDetected "cycle-detected" Warning "The flow can come back to a block."
        Routes "- target: <<@router.choose||@echo.done>>\n  when: @variables.note == \"again\"";
    UnusedNode "unused-node" Info "Nothing refers to a block, an action or a model connection."
        Flow "<<executor tidy:\n  do: ->\n    set @variables.note = \"\"\n  on_exit: ->\n    transition to @echo.done||# The block is gone.>>";
    SwitchRouteWhenNotBoolean "switch-route-when-not-boolean" Error "A route's `when` is a value rather than a test."
        Routes "- target: @echo.done\n  when: @variables.note<<|| != \"\">>";
    SwitchRouteWhenBooleanLiteral "switch-route-when-boolean-literal" Error "A route compares with `True` or `False`."
        Routes "- target: @echo.done\n  when: <<@variables.ready == False||not @variables.ready>>";
    ExecuteDoStmt "execute-do-stmt" Error "An executor holds something other than `set` and `run`."
        Do "<<transition to @echo.done||set @variables.ready = True>>";
    ExecuteBareAt "execute-bare-at" Error "An executor reads a namespace with no name after it."
        Do "set @variables.note = @request<<||.interface>>";
    ExecuteActionsRef "execute-actions-ref" Error "An executor uses an action as a value."
        Do "<<set @variables.note =||run>> @actions.look_up";
    NonIterableSpread "non-iterable-spread" Error "`*` stands before something that is not a list."
        Do "set @variables.note = join([*<<\"a\"||[\"a\"]>>], \",\")";
    InterpolationInCallArg "interpolation-in-call-arg" Warning "A quoted string in a flow has `{!…}`, which is not filled in."
        Do "set @variables.note = strip(<<\"Re: {!@variables.note}\"||\"Re: \" + @variables.note>>)";
    UnknownOutputField "unknown-output-field" Warning "A field is read that the block does not put out."
        Routes "- target: @echo.done\n  when: @executor.prepare.<<result||output>> != None";
    ReferenceWithoutAt "reference-without-at" Info "A block is named without its `@`. It is read all the same."
        Routes "- target: @echo.done\n  when: <<||@>>executor.prepare.output != None";
}
