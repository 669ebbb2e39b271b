#pragma once

// Stands in for the parts of MFC that SimuroSot strategies use.

#include <string>

#include "win32.h"

#define DECLARE_DYNAMIC(name) public:
#define DECLARE_DYNCREATE(name) public:
#define IMPLEMENT_DYNAMIC(name, base)
#define IMPLEMENT_DYNCREATE(name, base)
#define DEBUG_NEW new
#define ASSERT(condition) ((void)0)
#define ASSERT_VALID(object) ((void)0)
#define VERIFY(condition) ((void)(condition))
#define TRACE(...) ((void)0)
#define TRACE0 TRACE
#define TRACE1 TRACE
#define TRACE2 TRACE
#define TRACE3 TRACE

class CObject {
public:
    virtual ~CObject() {}
};

struct CSize : SIZE {
    CSize(int width = 0, int height = 0) : SIZE{width, height} {}
    CSize(SIZE size) : SIZE(size) {}
};

struct CPoint : POINT {
    CPoint() : POINT{0, 0} {}
    CPoint(int at_x, int at_y) : POINT{at_x, at_y} {}
    CPoint(POINT point) : POINT(point) {}
    CPoint(SIZE size) : POINT{size.cx, size.cy} {}
    /// MFC's packed form: x in the low word and y in the high one.
    CPoint(long packed) : POINT{static_cast<short>(packed), static_cast<short>(packed >> 16)} {}

    void SetPoint(int at_x, int at_y) { *this = CPoint(at_x, at_y); }
    void Offset(int dx, int dy) { SetPoint(x + dx, y + dy); }
    void Offset(CPoint by) { Offset(by.x, by.y); }
    BOOL operator==(POINT other) const { return x == other.x && y == other.y; }
    BOOL operator!=(POINT other) const { return !(*this == other); }
    CPoint operator-() const { return CPoint(-x, -y); }
    CPoint operator+(POINT by) const { return CPoint(x + by.x, y + by.y); }
    CPoint operator+(SIZE by) const { return CPoint(x + by.cx, y + by.cy); }
    CPoint operator-(SIZE by) const { return CPoint(x - by.cx, y - by.cy); }
    CSize operator-(POINT other) const { return CSize(x - other.x, y - other.y); }
    void operator+=(CPoint by) { Offset(by); }
    void operator-=(CPoint by) { Offset(-by); }
};

struct CRect : RECT {
    CRect() : RECT{0, 0, 0, 0} {}
    CRect(int l, int t, int r, int b) : RECT{l, t, r, b} {}
    CRect(POINT top_left, POINT bottom_right) : RECT{top_left.x, top_left.y, bottom_right.x, bottom_right.y} {}
    CRect(RECT rectangle) : RECT(rectangle) {}

    void SetRect(int l, int t, int r, int b) { *this = CRect(l, t, r, b); }
    void OffsetRect(int dx, int dy) { SetRect(left + dx, top + dy, right + dx, bottom + dy); }
    void InflateRect(int dx, int dy) { SetRect(left - dx, top - dy, right + dx, bottom + dy); }
    void DeflateRect(int dx, int dy) { InflateRect(-dx, -dy); }
    void NormalizeRect() { SetRect(__min(left, right), __min(top, bottom), __max(left, right), __max(top, bottom)); }
    int Width() const { return right - left; }
    int Height() const { return bottom - top; }
    CSize Size() const { return CSize(Width(), Height()); }
    CPoint TopLeft() const { return CPoint(left, top); }
    CPoint BottomRight() const { return CPoint(right, bottom); }
    CPoint CenterPoint() const { return CPoint((left + right) / 2, (top + bottom) / 2); }
    BOOL PtInRect(POINT point) const {
        return point.x >= left && point.x < right && point.y >= top && point.y < bottom;
    }
};

class CString {
public:
    CString(const char* text = "") : text_(text) {}

    operator const char*() const { return text_.c_str(); }
    int GetLength() const { return static_cast<int>(text_.size()); }
    BOOL IsEmpty() const { return text_.empty(); }
    void Empty() { text_.clear(); }
    char GetAt(int index) const { return text_[index]; }
    int Compare(const char* other) const { return text_.compare(other); }
    bool operator==(const char* other) const { return text_ == other; }
    bool operator!=(const char* other) const { return text_ != other; }
    CString operator+(const char* more) const { return (text_ + more).c_str(); }
    CString& operator+=(const char* more) { return *this = *this + more; }

    template <class... Values>
    void Format(const char* format, const Values&... values) {
        char text[4096];
        snprintf(text, sizeof text, format, printable(values)...);
        text_ = text;
    }

private:
    template <class Value>
    static const Value& printable(const Value& value) {
        return value;
    }
    static const char* printable(const CString& value) { return value; }

    std::string text_;
};

inline int AfxMessageBox(const char* text, UINT = MB_OK) {
    return MessageBox(NULL, text, "", MB_OK);
}

struct CWnd {
    void SetWindowText(const char*) {}
};

inline CWnd* AfxGetMainWnd() {
    static CWnd window;
    return &window;
}
