def ids_on(page):
    return [
        int(cell.lstrip("#")) for cell in page.locator(".list td:first-child").all_inner_texts()
    ]
