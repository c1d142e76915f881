# Turns a public header into its section 3 page: awk -v name=NAME -v date=DATE -f header.awk
#
# The comment before the include guard gives the summary, on its first line, and the description.
# Any other comment documents the declarations up to the next blank line. In a comment, `name` is
# an argument, a paragraph that starts "-EINVAL: " is an error, and name() or name(3) refers to
# another page.

function replace_all(text, old, new,    done, at) {
    while ((at = index(text, old)) > 0) {
        done = done substr(text, 1, at - 1) new
        text = substr(text, at + length(old))
    }
    return done text
}

function escape(text) {
    text = replace_all(text, "\\", "\\e")
    text = replace_all(text, "-", "\\-")
    text = replace_all(text, "'", "\\(aq")
    return replace_all(text, "µ", "\\(mc")
}

function prose(text,    done, word, page) {
    text = escape(text)
    while (match(text, /`[^`]*`|nvmepower[a-z0-9_\\-]*\([1-8]?\)|NVMEPOWER_[A-Z0-9_]+/)) {
        word = substr(text, RSTART, RLENGTH)
        done = done substr(text, 1, RSTART - 1)
        text = substr(text, RSTART + RLENGTH)
        if (word ~ /^`/) {
            done = done "\\fI" substr(word, 2, length(word) - 2) "\\fR"
        } else {
            page = word
            sub(/\(.*/, "", page)
            done = done "\\fB" page "\\fR" substr(word, length(page) + 1)
        }
    }
    return "\\&" done text "\n"
}

# The lines of the comment from `first` on, as paragraphs that `macro` separates.
function paragraphs(first, macro,    i, out, line, colon, in_list) {
    for (i = first; i <= comment_count; i++) {
        line = comment[i]
        if (line ~ /^-E[A-Z0-9, -]+: /) {
            colon = index(line, ": ")
            out = out (in_list ? "" : ".RS\n") ".TP\n.B " escape(substr(line, 1, colon - 1)) "\n"
            out = out prose(substr(line, colon + 2))
            in_list = 1
        } else if (line != "") {
            sub(/^ +/, "", line)
            out = out prose(line)
        } else if (i > first && comment[i + 1] !~ /^-E[A-Z0-9, -]+: /) {
            out = out macro "\n"
        }
    }
    return out (in_list ? ".RE\n" : "")
}

# A prototype, broken after commas to fit a terminal of 80 columns.
function prototype(text,    count, parts, i, line, out) {
    gsub(/ +/, " ", text)
    sub(/\( /, "(", text)
    sub(/\(/, "(\t", text)
    gsub(/, /, ",\t ", text)
    count = split(text, parts, "\t")
    line = parts[1]
    if (length(line) > 70 && match(line, /nvmepower_[a-z0-9_]+\($/)) {
        out = substr(line, 1, RSTART - 1) "\n"
        line = substr(line, RSTART)
    }
    for (i = 2; i <= count; i++) {
        if (length(line parts[i]) > 70) {
            out = out line "\n"
            line = "   " (i == 2 ? " " : "")
        }
        line = line parts[i]
    }
    return out line "\n"
}

function add_function(text,    called) {
    match(text, /nvmepower_[a-z0-9_]+\(/)
    called = substr(text, RSTART, RLENGTH - 1)
    if (!comment_count) {
        print name ".h:" FNR ": " called "() has no comment" | "cat >&2"
        failed = 1
    }
    names = names (names ? ", " : "") called
    synopsis = synopsis ".PP\n" replace_all(prototype(text), called, "\\fB" called "\\fR")
    tags = tags (tags ? ".TQ\n" : ".TP\n") ".BR " called " ()\n"
}

# An enumerator with its comment, if any, which is `note` or follows it on the line.
function add_enumerator(line,    constant) {
    constant = line
    sub(/^ +/, "", constant)
    sub(/[ ,].*/, "", constant)
    if (match(line, /\/\* .* \*\//))
        note = substr(line, RSTART + 3, RLENGTH - 6)
    if (constant ~ /^NVMEPOWER_/) {
        members = members ".TP\n.B " constant "\n" prose(note)
        note = ""
    }
}

function end_group() {
    if (tags)
        functions = functions tags paragraphs(1, ".IP")
    else if (code && comment_count)
        types = types ".PP\n.nf\n.ft B\n" code ".ft R\n.fi\n.RS\n" paragraphs(1, ".PP") members ".RE\n"
    tags = code = members = ""
    comment_count = 0
}

/SPDX-License|^#(ifdef|endif|include)|^extern "C"|^}$|^#define NVMEPOWER_[A-Z_]*_H$/ { next }

/^\/\*|^ \*/ {
    if (/^\/\*/)
        end_group()
    text = $0
    sub(/ ?\*\/$/, "", text)
    sub(/^(\/\*| \*) ?/, "", text)
    if ($0 != "/*" && $0 != " */")
        comment[++comment_count] = text
    next
}

/^#ifndef/ {
    summary = comment[1]
    sub(/\.$/, "", summary)
    description = paragraphs(2, ".PP")
    comment_count = 0
    next
}

/^$/ { end_group(); next }
/^#define/ { code = code escape($0) "\n"; next }
/^enum .*[{]$/ { code = $1 " " $2 "\n"; in_enum = 1; next }
/^};$/ { in_enum = 0; next }
in_enum { add_enumerator($0); next }

{ declaration = declaration (declaration ? " " : "") $0 }

/;$/ {
    if (declaration ~ /^typedef/)
        code = code prototype(declaration)
    else if (declaration ~ /\(/)
        add_function(declaration)
    else
        code = code declaration "\n"
    declaration = ""
}

END {
    end_group()
    page = "nvmepower_" name
    if (index(", " names ",", ", " page ",") == 0)
        names = page ", " names
    print ".TH " page " 3 \"" date "\" libnvmepower \"Library Functions Manual\"\n.nh\n.ad l"
    print ".SH NAME\n" names " \\- " escape(tolower(substr(summary, 1, 1)) substr(summary, 2))
    printf ".SH SYNOPSIS\n.nf\n.B #include <nvmepower/%s.h>\n%s.fi\n", name, synopsis
    printf ".SH DESCRIPTION\n%s%s", description, functions
    if (types)
        printf ".SH TYPES AND CONSTANTS\n%s", types
    print ".SH CONVENTIONS"
    print "Unless said above, a call that returns int gives 0 or a negative errno, which for a setter"
    print "is \\-EINVAL or \\-ENOMEM. The caller frees\n.IR *result ,"
    print "which is NULL if there is none. An object belongs to one thread at a time."
    print ".BR libnvmepower (3)\ngives these rules in full, and the errors that all calls share."
    print ".SH SEE ALSO\n.BR libnvmepower (3),\n.BR nvmepower (1),\n.BR nvmepower\\-result (5)"
    exit failed
}
