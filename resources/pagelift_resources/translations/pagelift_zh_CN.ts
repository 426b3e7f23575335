<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>Application</name>
    <message>
        <source>Pagelift is already open but busy; your files will open as soon as it is free.</source>
        <translation>Pagelift 已经打开且正忙；它会尽快打开您的文件。</translation>
    </message>
    <message>
        <source>Pagelift is already open but is not responding; use that window, or close it.</source>
        <translation>Pagelift 已经打开但没有响应；请使用该窗口，或将其关闭。</translation>
    </message>
</context>
<context>
    <name>AreaDialog</name>
    <message>
        <source>Area</source>
        <translation>区域</translation>
    </message>
    <message>
        <source>&amp;Read this area into a column named:</source>
        <translation>将此区域读入以下列(&amp;R)：</translation>
    </message>
    <message>
        <source>&amp;Ignore this area on every page</source>
        <translation>在每一页上忽略此区域(&amp;I)</translation>
    </message>
    <message>
        <source>Column name</source>
        <translation>列名</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>Number or amount</source>
        <translation>数字或金额</translation>
    </message>
    <message>
        <source>Date</source>
        <translation>日期</translation>
    </message>
    <message>
        <source>Tick box</source>
        <translation>勾选框</translation>
    </message>
    <message>
        <source>&amp;Type of content:</source>
        <translation>内容类型(&amp;T)：</translation>
    </message>
    <message>
        <source>OK</source>
        <translation>确定</translation>
    </message>
</context>
<context>
    <name>AreaTool</name>
    <message>
        <source>Ignored</source>
        <translation>已忽略</translation>
    </message>
    <message>
        <source>Field {number}</source>
        <translation>字段 {number}</translation>
    </message>
    <message>
        <source>Open Template</source>
        <translation>打开模板</translation>
    </message>
    <message>
        <source>Saved {name}. Choose it under File ▸ Read a Batch.</source>
        <translation>已保存 {name}。可在“文件 ▸ 批量识别”中选用。</translation>
    </message>
    <message>
        <source>Template</source>
        <translation>模板</translation>
    </message>
    <message>
        <source>Save Template</source>
        <translation>保存模板</translation>
    </message>
</context>
<context>
    <name>Autosave</name>
    <message>
        <source>Your corrections to {names} are not saved. To keep them, cancel and use File ▸ Save a Copy.</source>
        <translation>对 {names} 的更正尚未保存。如需保留，请取消并使用“文件 ▸ 保存副本”。</translation>
    </message>
    <message>
        <source>Close Anyway</source>
        <translation>仍然关闭</translation>
    </message>
</context>
<context>
    <name>AutosaveBanner</name>
    <message>
        <source>Save a Copy…</source>
        <translation>保存副本…</translation>
    </message>
    <message>
        <source>{name} has a password, so its text and your corrections are not being stored. If you store them, they can be read on this computer without the password.</source>
        <translation>{name} 受密码保护，因此不会存储其文字和您的更正。存储后，在这台电脑上无需密码即可读取。</translation>
    </message>
    <message>
        <source>Store Anyway</source>
        <translation>仍然存储</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>知道了</translation>
    </message>
</context>
<context>
    <name>Banner</name>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
</context>
<context>
    <name>BarcodeList</name>
    <message>
        <source>Barcodes</source>
        <translation>条码</translation>
    </message>
    <message>
        <source>Barcode</source>
        <translation>条码</translation>
    </message>
    <message>
        <source>Click to copy</source>
        <translation>单击即可复制</translation>
    </message>
    <message>
        <source>Open Link…</source>
        <translation>打开链接…</translation>
    </message>
    <message>
        <source>This barcode could not be read.</source>
        <translation>无法识别此条码。</translation>
    </message>
    <message>
        <source>This link leads to {site}. Open it in your browser?</source>
        <translation>此链接指向 {site}。要在浏览器中打开吗？</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
</context>
<context>
    <name>BatchForm</name>
    <message>
        <source>Watch a Folder</source>
        <translation>监视文件夹</translation>
    </message>
    <message>
        <source>Read a Batch</source>
        <translation>批量识别</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>{name} and {count} more</source>
        <translation>{name} 及另外 {count} 项</translation>
    </message>
    <message>
        <source>Pagelift results</source>
        <translation>Pagelift 结果</translation>
    </message>
    <message>
        <source>Choose the scans, at least one format, and a folder for the results.</source>
        <translation>请选择扫描件、至少一种格式以及存放结果的文件夹。</translation>
    </message>
    <message>
        <source>Type or paste a path, or drop a folder</source>
        <translation>输入或粘贴路径，或将文件夹拖到此处</translation>
    </message>
    <message>
        <source>S&amp;kip files that already have results</source>
        <translation>跳过已有结果的文件(&amp;K)</translation>
    </message>
    <message>
        <source>&amp;Invoices and receipts: one sheet with a row for each</source>
        <translation>发票和收据：汇总到一张工作表，每份一行(&amp;I)</translation>
    </message>
    <message>
        <source>Add a second sheet with the &amp;line items</source>
        <translation>另附一张明细行工作表(&amp;L)</translation>
    </message>
    <message>
        <source>Bank state&amp;ments: a row for each transaction</source>
        <translation>银行对账单：每笔交易一行(&amp;M)</translation>
    </message>
    <message>
        <source>Open Files Instead</source>
        <translation>改为直接打开</translation>
    </message>
    <message>
        <source>Searchable PDFs saved in the watched folder would be read again; choose another folder for the results.</source>
        <translation>保存在监视文件夹中的可搜索 PDF 会被再次识别；请为结果另选文件夹。</translation>
    </message>
    <message>
        <source>Skipped files would not be blacked out; untick “Skip files that already have results”.</source>
        <translation>被跳过的文件不会被涂黑；请取消勾选“跳过已有结果的文件”。</translation>
    </message>
    <message>
        <source>Bank statements cannot share a sheet with invoices or a template; read them in a separate batch.</source>
        <translation>银行对账单不能与发票或模板共用一张工作表；请另建一个批量任务。</translation>
    </message>
    <message>
        <source>Line items are saved as a spreadsheet; tick Excel or CSV.</source>
        <translation>明细行需要工作表；请勾选 Excel 或 CSV。</translation>
    </message>
    <message>
        <source>There would be no documents to name, only the summary sheet; tick another format too, such as PDF.</source>
        <translation>除汇总表外没有可命名的文档；请再勾选一种格式，例如 PDF。</translation>
    </message>
    <message>
        <source>For Excel or CSV, tick “Find paragraphs, columns and tables” on the Reading tab.</source>
        <translation>如需 Excel 或 CSV，请在“识别”选项卡中勾选“识别段落、分栏和表格”。</translation>
    </message>
    <message>
        <source>Searchable PDF</source>
        <translation>可搜索 PDF</translation>
    </message>
    <message>
        <source>Plain text</source>
        <translation>纯文本</translation>
    </message>
    <message>
        <source>Excel tables</source>
        <translation>Excel 表格</translation>
    </message>
    <message>
        <source>CSV tables</source>
        <translation>CSV 表格</translation>
    </message>
    <message>
        <source>OFX statements</source>
        <translation>OFX 对账单</translation>
    </message>
    <message>
        <source>CAMT statements</source>
        <translation>CAMT 对账单</translation>
    </message>
    <message>
        <source>General</source>
        <translation>常规</translation>
    </message>
    <message>
        <source>Advanced</source>
        <translation>高级</translation>
    </message>
    <message>
        <source>Folder for the Results</source>
        <translation>存放结果的文件夹</translation>
    </message>
    <message>
        <source>Save in:</source>
        <translation>保存位置：</translation>
    </message>
    <message>
        <source>File names:</source>
        <translation>文件名：</translation>
    </message>
    <message>
        <source>Accounting:</source>
        <translation>记账：</translation>
    </message>
    <message>
        <source>Pages</source>
        <translation>页面</translation>
    </message>
    <message>
        <source>Results</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Reading</source>
        <translation>识别</translation>
    </message>
    <message>
        <source>Options</source>
        <translation>选项</translation>
    </message>
    <message>
        <source>Folder…</source>
        <translation>文件夹…</translation>
    </message>
    <message>
        <source>Files…</source>
        <translation>文件…</translation>
    </message>
    <message>
        <source>Scans:</source>
        <translation>扫描件：</translation>
    </message>
    <message>
        <source>Formats:</source>
        <translation>格式：</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>选择…</translation>
    </message>
</context>
<context>
    <name>BatchMonitor</name>
    <message>
        <source>Watched Folder</source>
        <translation>监视的文件夹</translation>
    </message>
    <message>
        <source>Batch</source>
        <translation>批量</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
    <message>
        <source>Retry Failed</source>
        <translation>重试失败项</translation>
    </message>
    <message>
        <source>Stop Watching</source>
        <translation>停止监视</translation>
    </message>
    <message>
        <source>Cancel Batch</source>
        <translation>取消批量任务</translation>
    </message>
    <message>
        <source>Update File Names</source>
        <translation>更新文件名</translation>
    </message>
    <message>
        <source>Renames and moves the documents to match your corrections</source>
        <translation>按您的更正重命名并移动文档</translation>
    </message>
    <message>
        <source>Stop now? The results saved so far will be kept.</source>
        <translation>确定要停止吗？已写入的结果会保留。</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>About {time} left</source>
        <translation>大约还需 {time}</translation>
    </message>
    <message>
        <source>Watching {folder}: {done} read</source>
        <translation>正在监视 {folder}：已识别 {done} 个</translation>
    </message>
    <message>
        <source>Batch finished: {done} of {total} files done</source>
        <translation>批量任务结束：{total} 个文件中完成 {done} 个</translation>
    </message>
    <message>
        <source>Batch: {done} of {total} files done</source>
        <translation>批量任务：{total} 个文件中已完成 {done} 个</translation>
    </message>
    <message>
        <source>{count} skipped</source>
        <translation>跳过 {count} 个</translation>
    </message>
    <message>
        <source>{count} failed</source>
        <translation>失败 {count} 个</translation>
    </message>
    <message>
        <source>{count} in “{folder}”</source>
        <translation>{count} 份在“{folder}”中</translation>
    </message>
    <message>
        <source>paused</source>
        <translation>已暂停</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>Files in the batch</source>
        <translation>批量任务中的文件</translation>
    </message>
    <message>
        <source>Results</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Summary Sheet</source>
        <translation>汇总表</translation>
    </message>
    <message>
        <source>Show Results</source>
        <translation>显示结果</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>文件</translation>
    </message>
</context>
<context>
    <name>BatchRun</name>
    <message>
        <source>{name} has changed since you corrected it, so your corrections are not in its results; open it to apply them again.</source>
        <translation>{name} 在您更正之后已被更改，因此其结果不含您的更正；请打开它以沿用更正。</translation>
    </message>
</context>
<context>
    <name>BoxTool</name>
    <message>
        <source>Merge Boxes</source>
        <translation>合并文本框</translation>
    </message>
    <message>
        <source>Move to New Block</source>
        <translation>移到新区块</translation>
    </message>
    <message>
        <source>Delete Boxes</source>
        <translation>删除文本框</translation>
    </message>
    <message>
        <source>Move Boxes</source>
        <translation>移动文本框</translation>
    </message>
    <message>
        <source>Move Block</source>
        <translation>移动区块</translation>
    </message>
    <message>
        <source>Split Box</source>
        <translation>拆分文本框</translation>
    </message>
    <message>
        <source>Block Type</source>
        <translation>区块类型</translation>
    </message>
    <message>
        <source>Draw Box</source>
        <translation>绘制文本框</translation>
    </message>
    <message>
        <source>Resize Box</source>
        <translation>调整文本框大小</translation>
    </message>
</context>
<context>
    <name>CaptureOverlay</name>
    <message>
        <source>Drag around the text to copy. Esc cancels.</source>
        <translation>拖动框选要复制的文字。按 Esc 取消。</translation>
    </message>
</context>
<context>
    <name>CarryOverBanner</name>
    <message>
        <source>{name} has changed since you corrected it. Apply your earlier corrections to the pages that look the same?</source>
        <translation>{name} 在您更正之后已被更改。要将您的更正沿用到看起来相同的页面吗？</translation>
    </message>
    <message>
        <source>Apply Earlier Corrections</source>
        <translation>沿用之前的更正</translation>
    </message>
    <message>
        <source>Export Earlier Text…</source>
        <translation>导出之前的文本…</translation>
    </message>
    <message>
        <source>Not Now</source>
        <translation>暂不</translation>
    </message>
    <message>
        <source>The corrections will be applied as soon as every page is read.</source>
        <translation>所有页面读取完毕后将立即沿用更正。</translation>
    </message>
    <message>
        <source>All your corrections were applied.</source>
        <translation>您的所有更正均已沿用。</translation>
    </message>
    <message>
        <source>{name}: your corrections were applied to {count} of {total} pages; the others have changed. The earlier text can be exported from File ▸ Stored Documents.</source>
        <translation>{name}：{total} 个已更正的页面中有 {count} 页看起来相同，已沿用更正。之前的文本可从“文件 ▸ 已存储的文档”导出。</translation>
    </message>
</context>
<context>
    <name>CellEditor</name>
    <message>
        <source>Clear Cells</source>
        <translation>清空单元格</translation>
    </message>
    <message>
        <source>Paste</source>
        <translation>粘贴</translation>
    </message>
    <message>
        <source>Typing</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>Insert Rows</source>
        <translation>插入行</translation>
    </message>
    <message>
        <source>Insert Columns</source>
        <translation>插入列</translation>
    </message>
    <message>
        <source>Delete Rows</source>
        <translation>删除行</translation>
    </message>
    <message>
        <source>Delete Columns</source>
        <translation>删除列</translation>
    </message>
    <message>
        <source>Column Type</source>
        <translation>列类型</translation>
    </message>
    <message>
        <source>Join to Table on Previous Page</source>
        <translation>接续上一页的表格</translation>
    </message>
    <message>
        <source>The previous page has no table.</source>
        <translation>上一页没有表格。</translation>
    </message>
    <message>
        <source>Delete Carried-Forward Rows</source>
        <translation>删除承前页和过次页行</translation>
    </message>
    <message>
        <source>The pages have changed in the meantime; try again.</source>
        <translation>页面在此期间已更改；请重试。</translation>
    </message>
    <message>
        <source>Carried-forward rows were deleted. Pages changed: {count}.</source>
        <translation>已删除承前页和过次页行的页数：{count}。</translation>
    </message>
    <message>
        <source>No carried-forward rows were found.</source>
        <translation>没有把合计从一页结转到下一页的行。</translation>
    </message>
</context>
<context>
    <name>CellGrid</name>
    <message>
        <source>Table cells</source>
        <translation>表格的单元格</translation>
    </message>
    <message>
        <source>Needs checking</source>
        <translation>待核对</translation>
    </message>
</context>
<context>
    <name>ChoiceDialog</name>
    <message>
        <source>Compare Documents</source>
        <translation>比较文档</translation>
    </message>
    <message>
        <source>&amp;Old document</source>
        <translation>旧文档(&amp;O)</translation>
    </message>
    <message>
        <source>Such as the draft</source>
        <translation>例如草稿</translation>
    </message>
    <message>
        <source>Choose Old &amp;File…</source>
        <translation>选择旧文件(&amp;F)…</translation>
    </message>
    <message>
        <source>&amp;Swap</source>
        <translation>对调(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;New document</source>
        <translation>新文档(&amp;N)</translation>
    </message>
    <message>
        <source>Such as the signed copy</source>
        <translation>例如已签署的副本</translation>
    </message>
    <message>
        <source>Choose New Fi&amp;le…</source>
        <translation>选择新文件(&amp;L)…</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>比较</translation>
    </message>
    <message>
        <source>Choose two different documents.</source>
        <translation>请选择两份不同的文档。</translation>
    </message>
    <message>
        <source>Each may be a scan, a PDF or a Word file. Your corrections count.</source>
        <translation>可以是扫描件、PDF 或 Word 文件。比较时会采用您的更正。</translation>
    </message>
    <message>
        <source>Scans, PDFs and Word files</source>
        <translation>扫描件、PDF 和 Word 文件</translation>
    </message>
    <message>
        <source>All files</source>
        <translation>所有文件</translation>
    </message>
    <message>
        <source>Drop one file or two.</source>
        <translation>请拖入一个或两个文件。</translation>
    </message>
</context>
<context>
    <name>CombineDialog</name>
    <message>
        <source>Combine into One PDF</source>
        <translation>合并为一个 PDF</translation>
    </message>
    <message>
        <source>Documents in order</source>
        <translation>文档顺序</translation>
    </message>
    <message>
        <source>Save…</source>
        <translation>保存…</translation>
    </message>
    <message>
        <source>Move Up</source>
        <translation>上移</translation>
    </message>
    <message>
        <source>Move Down</source>
        <translation>下移</translation>
    </message>
    <message>
        <source>Drag the open documents into the order you want, and untick any to leave out.</source>
        <translation>以下是已打开的文档。拖动可调整顺序，取消勾选则不包含。</translation>
    </message>
</context>
<context>
    <name>Commands</name>
    <message>
        <source>Open &amp;Recent</source>
        <translation>最近打开(&amp;R)</translation>
    </message>
    <message>
        <source>Column T&amp;ype</source>
        <translation>列类型(&amp;Y)</translation>
    </message>
    <message>
        <source>St&amp;yle</source>
        <translation>样式(&amp;Y)</translation>
    </message>
    <message>
        <source>&amp;Open…</source>
        <translation>打开(&amp;O)…</translation>
    </message>
    <message>
        <source>Open &amp;Folder…</source>
        <translation>打开文件夹(&amp;F)…</translation>
    </message>
    <message>
        <source>&amp;Paste</source>
        <translation>粘贴(&amp;P)</translation>
    </message>
    <message>
        <source>Read a &amp;Batch…</source>
        <translation>批量识别(&amp;B)…</translation>
    </message>
    <message>
        <source>&amp;Watch a Folder…</source>
        <translation>监视文件夹(&amp;W)…</translation>
    </message>
    <message>
        <source>S&amp;tored Documents…</source>
        <translation>已存储的文档(&amp;T)…</translation>
    </message>
    <message>
        <source>&amp;Word List…</source>
        <translation>词表(&amp;W)…</translation>
    </message>
    <message>
        <source>Sett&amp;ings…</source>
        <translation>设置(&amp;I)…</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>退出(&amp;Q)</translation>
    </message>
    <message>
        <source>Searc&amp;h All Documents…</source>
        <translation>搜索所有文档(&amp;H)…</translation>
    </message>
    <message>
        <source>&amp;Manual</source>
        <translation>使用手册(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;Keyboard Shortcuts</source>
        <translation>快捷键(&amp;K)</translation>
    </message>
    <message>
        <source>Copy &amp;Diagnostics</source>
        <translation>复制诊断信息(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;About Pagelift</source>
        <translation>关于 Pagelift(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Export…</source>
        <translation>导出(&amp;E)…</translation>
    </message>
    <message>
        <source>Co&amp;mbine into One PDF…</source>
        <translation>合并为一个 PDF(&amp;M)…</translation>
    </message>
    <message>
        <source>&amp;Print…</source>
        <translation>打印(&amp;P)…</translation>
    </message>
    <message>
        <source>Save a Cop&amp;y…</source>
        <translation>保存副本(&amp;Y)…</translation>
    </message>
    <message>
        <source>&amp;Close Document</source>
        <translation>关闭文档(&amp;C)</translation>
    </message>
    <message>
        <source>Cu&amp;t</source>
        <translation>剪切(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Copy</source>
        <translation>复制(&amp;C)</translation>
    </message>
    <message>
        <source>Select &amp;All</source>
        <translation>全选(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Find…</source>
        <translation>查找(&amp;F)…</translation>
    </message>
    <message>
        <source>Rep&amp;lace…</source>
        <translation>替换(&amp;L)…</translation>
    </message>
    <message>
        <source>Find &amp;Next</source>
        <translation>查找下一个(&amp;N)</translation>
    </message>
    <message>
        <source>Find Pre&amp;vious</source>
        <translation>查找上一个(&amp;V)</translation>
    </message>
    <message>
        <source>Rotate &amp;Left</source>
        <translation>向左旋转(&amp;L)</translation>
    </message>
    <message>
        <source>Adjust &amp;Corners…</source>
        <translation>调整四角(&amp;C)…</translation>
    </message>
    <message>
        <source>Read A&amp;gain</source>
        <translation>重新识别(&amp;G)</translation>
    </message>
    <message>
        <source>&amp;Next Doubtful Word</source>
        <translation>下一个可疑字词(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Previous Doubtful Word</source>
        <translation>上一个可疑字词(&amp;P)</translation>
    </message>
    <message>
        <source>Next Doubtful &amp;Amount</source>
        <translation>下一个可疑金额(&amp;A)</translation>
    </message>
    <message>
        <source>Find and Black O&amp;ut…</source>
        <translation>查找并涂黑(&amp;U)…</translation>
    </message>
    <message>
        <source>Arrange Pa&amp;ges</source>
        <translation>整理页面(&amp;G)</translation>
    </message>
    <message>
        <source>&amp;Insert Files…</source>
        <translation>插入文件(&amp;I)…</translation>
    </message>
    <message>
        <source>&amp;Delete Pages</source>
        <translation>删除页面(&amp;D)</translation>
    </message>
    <message>
        <source>Split at Blan&amp;k Pages</source>
        <translation>按空白页拆分(&amp;K)</translation>
    </message>
    <message>
        <source>&amp;Join to Previous Document</source>
        <translation>并入上一个文档(&amp;J)</translation>
    </message>
    <message>
        <source>Re&amp;name Document…</source>
        <translation>重命名文档(&amp;N)…</translation>
    </message>
    <message>
        <source>Export &amp;All Documents…</source>
        <translation>导出所有文档(&amp;A)…</translation>
    </message>
    <message>
        <source>Sca&amp;n…</source>
        <translation>扫描(&amp;N)…</translation>
    </message>
    <message>
        <source>&amp;Cut Double Pages in Two</source>
        <translation>将对开页一分为二(&amp;C)</translation>
    </message>
    <message>
        <source>Split at Barc&amp;odes</source>
        <translation>在条码处拆分(&amp;O)</translation>
    </message>
    <message>
        <source>Show All &amp;Boxes</source>
        <translation>显示所有文本框(&amp;B)</translation>
    </message>
    <message>
        <source>Show Reading Or&amp;der</source>
        <translation>显示阅读顺序(&amp;D)</translation>
    </message>
    <message>
        <source>Zoom &amp;In</source>
        <translation>放大(&amp;I)</translation>
    </message>
    <message>
        <source>Zoom &amp;Out</source>
        <translation>缩小(&amp;O)</translation>
    </message>
    <message>
        <source>Fit &amp;Width</source>
        <translation>适合宽度(&amp;W)</translation>
    </message>
    <message>
        <source>Fit &amp;Page</source>
        <translation>适合页面(&amp;P)</translation>
    </message>
    <message>
        <source>Go &amp;to Page…</source>
        <translation>转到页面(&amp;T)…</translation>
    </message>
    <message>
        <source>&amp;Previous Page</source>
        <translation>上一页(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Next Page</source>
        <translation>下一页(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Undo</source>
        <translation>撤销(&amp;U)</translation>
    </message>
    <message>
        <source>&amp;Redo</source>
        <translation>重做(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Edit Text</source>
        <translation>编辑文字(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Select Text</source>
        <translation>选择文字(&amp;S)</translation>
    </message>
    <message>
        <source>Edit &amp;Boxes</source>
        <translation>编辑文本框(&amp;B)</translation>
    </message>
    <message>
        <source>Blac&amp;k Out Selection</source>
        <translation>涂黑所选内容(&amp;K)</translation>
    </message>
    <message>
        <source>&amp;Split Box</source>
        <translation>拆分文本框(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Merge Boxes</source>
        <translation>合并文本框(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;Delete</source>
        <translation>删除(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Merge Cells</source>
        <translation>合并单元格(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;Split Cells</source>
        <translation>拆分单元格(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Open Template…</source>
        <translation>打开模板(&amp;O)…</translation>
    </message>
    <message>
        <source>&amp;Save Template…</source>
        <translation>保存模板(&amp;S)…</translation>
    </message>
    <message>
        <source>Block T&amp;ype</source>
        <translation>区块类型(&amp;Y)</translation>
    </message>
    <message>
        <source>Capt&amp;ure Screen</source>
        <translation>截屏(&amp;U)</translation>
    </message>
    <message>
        <source>Open &amp;Sample</source>
        <translation>打开示例(&amp;S)</translation>
    </message>
    <message>
        <source>Compare &amp;Documents…</source>
        <translation>比较文档(&amp;D)…</translation>
    </message>
    <message>
        <source>Remembered Supp&amp;liers…</source>
        <translation>已记住的供应商(&amp;L)…</translation>
    </message>
    <message>
        <source>Keep Line &amp;Breaks</source>
        <translation>保留换行(&amp;B)</translation>
    </message>
    <message>
        <source>&amp;Next Pane</source>
        <translation>下一个窗格(&amp;N)</translation>
    </message>
    <message>
        <source>P&amp;revious Pane</source>
        <translation>上一个窗格(&amp;R)</translation>
    </message>
    <message>
        <source>C&amp;opy All</source>
        <translation>全部复制(&amp;O)</translation>
    </message>
    <message>
        <source>Copy a&amp;s Picture</source>
        <translation>复制为图片(&amp;S)</translation>
    </message>
    <message>
        <source>Close Find Bar</source>
        <translation>关闭查找栏</translation>
    </message>
    <message>
        <source>Rotate Rig&amp;ht</source>
        <translation>向右旋转(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Ignore Existing PDF Text on This Page</source>
        <translation>忽略本页已有的 PDF 文字(&amp;I)</translation>
    </message>
    <message>
        <source>Ignore Existing PDF Text on All Page&amp;s</source>
        <translation>忽略所有页面已有的 PDF 文字(&amp;S)</translation>
    </message>
    <message>
        <source>Read Text and Formulas on This Pag&amp;e…</source>
        <translation>识别本页的文字和公式(&amp;E)…</translation>
    </message>
    <message>
        <source>Rea&amp;d Text and Formulas on All Pages…</source>
        <translation>识别所有页面的文字和公式(&amp;D)…</translation>
    </message>
    <message>
        <source>Set as My Co&amp;mpany</source>
        <translation>设为我的公司(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;Join to Table on Previous Page</source>
        <translation>接续上一页的表格(&amp;J)</translation>
    </message>
    <message>
        <source>Delete Carried-&amp;Forward Rows</source>
        <translation>删除承前页和过次页行(&amp;F)</translation>
    </message>
    <message>
        <source>Delete &amp;Blank Pages</source>
        <translation>删除空白页(&amp;B)</translation>
    </message>
    <message>
        <source>Collate &amp;Front and Back Pages</source>
        <translation>合并排序正反面(&amp;F)</translation>
    </message>
    <message>
        <source>Move Pages &amp;Up</source>
        <translation>上移页面(&amp;U)</translation>
    </message>
    <message>
        <source>Move Pages Do&amp;wn</source>
        <translation>下移页面(&amp;W)</translation>
    </message>
    <message>
        <source>&amp;Split Document Here</source>
        <translation>在此拆分文档(&amp;S)</translation>
    </message>
    <message>
        <source>Split by &amp;Page Count…</source>
        <translation>按页数拆分(&amp;P)…</translation>
    </message>
    <message>
        <source>&amp;Restore Original Pages</source>
        <translation>恢复原始页面(&amp;R)</translation>
    </message>
    <message>
        <source>E&amp;xport Selected Pages…</source>
        <translation>导出所选页面(&amp;X)…</translation>
    </message>
    <message>
        <source>Next &amp;Tab</source>
        <translation>下一个选项卡(&amp;T)</translation>
    </message>
    <message>
        <source>Previous T&amp;ab</source>
        <translation>上一个选项卡(&amp;A)</translation>
    </message>
    <message>
        <source>Edit W&amp;hole Line</source>
        <translation>编辑整行(&amp;H)</translation>
    </message>
    <message>
        <source>Ma&amp;rk as Checked</source>
        <translation>标为已校对(&amp;R)</translation>
    </message>
    <message>
        <source>Edit Tab&amp;les</source>
        <translation>编辑表格(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Draw Template</source>
        <translation>绘制模板(&amp;D)</translation>
    </message>
    <message>
        <source>Edit &amp;Invoice Fields</source>
        <translation>编辑发票字段(&amp;I)</translation>
    </message>
    <message>
        <source>Black &amp;Out</source>
        <translation>涂黑(&amp;O)</translation>
    </message>
    <message>
        <source>Only in &amp;Exports</source>
        <translation>仅在导出时(&amp;E)</translation>
    </message>
    <message>
        <source>In My Document &amp;Too</source>
        <translation>同时在我的文档中(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Remove All Grey Boxes</source>
        <translation>移除所有灰框(&amp;R)</translation>
    </message>
    <message>
        <source>Read Area as T&amp;able…</source>
        <translation>将区域识别为表格(&amp;A)…</translation>
    </message>
    <message>
        <source>Read Area as &amp;Formula…</source>
        <translation>将区域识别为公式(&amp;F)…</translation>
    </message>
    <message>
        <source>Move to &amp;New Block</source>
        <translation>移到新区块(&amp;N)</translation>
    </message>
    <message>
        <source>Move Block &amp;Up</source>
        <translation>上移区块(&amp;U)</translation>
    </message>
    <message>
        <source>Move Block Do&amp;wn</source>
        <translation>下移区块(&amp;W)</translation>
    </message>
    <message>
        <source>Split &amp;Row</source>
        <translation>拆分行(&amp;R)</translation>
    </message>
    <message>
        <source>Split C&amp;olumn</source>
        <translation>拆分列(&amp;O)</translation>
    </message>
    <message>
        <source>Convert to Te&amp;xt</source>
        <translation>转换为文本(&amp;X)</translation>
    </message>
    <message>
        <source>Paragraph</source>
        <translation>段落</translation>
    </message>
    <message>
        <source>Heading</source>
        <translation>标题</translation>
    </message>
    <message>
        <source>List</source>
        <translation>列表</translation>
    </message>
    <message>
        <source>Caption</source>
        <translation>题注</translation>
    </message>
    <message>
        <source>Figure</source>
        <translation>插图</translation>
    </message>
    <message>
        <source>Formula</source>
        <translation>公式</translation>
    </message>
    <message>
        <source>Header</source>
        <translation>页眉</translation>
    </message>
    <message>
        <source>Footer</source>
        <translation>页脚</translation>
    </message>
    <message>
        <source>Insert Rows &amp;Above</source>
        <translation>在上方插入行(&amp;A)</translation>
    </message>
    <message>
        <source>Insert Rows &amp;Below</source>
        <translation>在下方插入行(&amp;B)</translation>
    </message>
    <message>
        <source>Insert Columns &amp;Left</source>
        <translation>在左侧插入列(&amp;L)</translation>
    </message>
    <message>
        <source>Insert Columns Ri&amp;ght</source>
        <translation>在右侧插入列(&amp;G)</translation>
    </message>
    <message>
        <source>Delete Ro&amp;ws</source>
        <translation>删除行(&amp;W)</translation>
    </message>
    <message>
        <source>Delete Colum&amp;ns</source>
        <translation>删除列(&amp;N)</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>Number</source>
        <translation>数字</translation>
    </message>
    <message>
        <source>Amount</source>
        <translation>金额</translation>
    </message>
    <message>
        <source>Percentage</source>
        <translation>百分比</translation>
    </message>
    <message>
        <source>Date</source>
        <translation>日期</translation>
    </message>
    <message>
        <source>Decimal Point: 1,234.56</source>
        <translation>小数点为点：1,234.56</translation>
    </message>
    <message>
        <source>Decimal Comma: 1.234,56</source>
        <translation>小数点为逗号：1.234,56</translation>
    </message>
    <message>
        <source>Day First: 31/12/2026</source>
        <translation>日在前：31/12/2026</translation>
    </message>
    <message>
        <source>Month First: 12/31/2026</source>
        <translation>月在前：12/31/2026</translation>
    </message>
    <message>
        <source>&amp;Bold</source>
        <translation>加粗(&amp;B)</translation>
    </message>
    <message>
        <source>&amp;Italic</source>
        <translation>倾斜(&amp;I)</translation>
    </message>
    <message>
        <source>&amp;Underline</source>
        <translation>下划线(&amp;U)</translation>
    </message>
    <message>
        <source>&amp;Serif</source>
        <translation>衬线字体(&amp;S)</translation>
    </message>
    <message>
        <source>S&amp;ans Serif</source>
        <translation>无衬线字体(&amp;A)</translation>
    </message>
    <message>
        <source>Fixed &amp;Width</source>
        <translation>等宽字体(&amp;W)</translation>
    </message>
    <message>
        <source>&amp;Larger Font</source>
        <translation>增大字号(&amp;L)</translation>
    </message>
    <message>
        <source>Smalle&amp;r Font</source>
        <translation>减小字号(&amp;R)</translation>
    </message>
    <message>
        <source>Remove &amp;Colour</source>
        <translation>清除颜色(&amp;C)</translation>
    </message>
</context>
<context>
    <name>Comparer</name>
    <message>
        <source>The comparison was closed with {name}.</source>
        <translation>比较已随 {name} 一起关闭。</translation>
    </message>
</context>
<context>
    <name>ComparisonCommands</name>
    <message>
        <source>Compare &amp;Again</source>
        <translation>重新比较(&amp;A)</translation>
    </message>
    <message>
        <source>Choose Other &amp;Documents…</source>
        <translation>选择其他文档(&amp;D)…</translation>
    </message>
    <message>
        <source>Export as &amp;PDF…</source>
        <translation>导出为 PDF(&amp;P)…</translation>
    </message>
    <message>
        <source>Export as &amp;Word…</source>
        <translation>导出为 Word(&amp;W)…</translation>
    </message>
    <message>
        <source>&amp;Close</source>
        <translation>关闭(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Next Difference</source>
        <translation>下一处差异(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Previous Difference</source>
        <translation>上一处差异(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Dismiss</source>
        <translation>忽略(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Bring Back</source>
        <translation>恢复(&amp;B)</translation>
    </message>
    <message>
        <source>&amp;Undo</source>
        <translation>撤销(&amp;U)</translation>
    </message>
    <message>
        <source>Zoom &amp;In</source>
        <translation>放大(&amp;I)</translation>
    </message>
    <message>
        <source>Zoom &amp;Out</source>
        <translation>缩小(&amp;O)</translation>
    </message>
    <message>
        <source>Fit &amp;Width</source>
        <translation>适合宽度(&amp;W)</translation>
    </message>
    <message>
        <source>Fit &amp;Page</source>
        <translation>适合页面(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Next Pane</source>
        <translation>下一个窗格(&amp;N)</translation>
    </message>
    <message>
        <source>P&amp;revious Pane</source>
        <translation>上一个窗格(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Review</source>
        <translation>校对(&amp;R)</translation>
    </message>
    <message>
        <source>Tools</source>
        <translation>工具</translation>
    </message>
</context>
<context>
    <name>ComparisonExport</name>
    <message>
        <source>Saving {name}…</source>
        <translation>正在保存 {name}…</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Saved {path}.</source>
        <translation>已保存 {path}。</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Show in Folder</source>
        <translation>在文件夹中显示</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>知道了</translation>
    </message>
</context>
<context>
    <name>ComparisonRun</name>
    <message>
        <source>Opening the documents…</source>
        <translation>正在打开文档…</translation>
    </message>
    <message>
        <source>Reading page {number} of {count}…</source>
        <translation>正在识别第 {number} 页，共 {count} 页…</translation>
    </message>
    <message>
        <source>Comparing…</source>
        <translation>正在比较…</translation>
    </message>
</context>
<context>
    <name>ComparisonWindow</name>
    <message>
        <source>{old} compared with {new}</source>
        <translation>{old} 与 {new} 的比较</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>知道了</translation>
    </message>
    <message>
        <source>Differences on these pages may have been missed.</source>
        <translation>这些页面上的差异可能有遗漏。</translation>
    </message>
    <message>
        <source>Warnings</source>
        <translation>警告</translation>
    </message>
    <message>
        <source>Show All {count}</source>
        <translation>显示全部 {count} 条</translation>
    </message>
    <message>
        <source>A document has changed since it was compared.</source>
        <translation>比较之后，有文档发生了更改。</translation>
    </message>
    <message>
        <source>Compare Again</source>
        <translation>重新比较</translation>
    </message>
    <message>
        <source>{name} (compared)</source>
        <translation>{name}（比较结果）</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Nothing was saved, since a document has changed; export again.</source>
        <translation>有文档发生了更改，因此未保存任何内容；请重新导出。</translation>
    </message>
</context>
<context>
    <name>Copier</name>
    <message>
        <source>The text will be copied as soon as it is read.</source>
        <translation>识别完成后将立即复制文字。</translation>
    </message>
    <message>
        <source>Copied the selection.</source>
        <translation>已复制所选内容。</translation>
    </message>
    <message>
        <source>Copied the cells.</source>
        <translation>已复制单元格。</translation>
    </message>
    <message>
        <source>Copied the page.</source>
        <translation>已复制本页。</translation>
    </message>
    <message>
        <source>Copied the document.</source>
        <translation>已复制整个文档。</translation>
    </message>
    <message>
        <source>There is no text to copy.</source>
        <translation>没有可复制的文字。</translation>
    </message>
</context>
<context>
    <name>CornerDialog</name>
    <message>
        <source>Adjust Corners</source>
        <translation>调整四角</translation>
    </message>
    <message>
        <source>Drag each corner to its corner of the paper, or choose one with Space and move it with the arrow keys. The page is then read again.</source>
        <translation>把每个角拖到纸张对应的角上，或用空格键选择一个角并用方向键移动。随后将重新识别此页。</translation>
    </message>
    <message>
        <source>Read Again</source>
        <translation>重新识别</translation>
    </message>
    <message>
        <source>Whole Picture</source>
        <translation>整张图片</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
</context>
<context>
    <name>CornerEditor</name>
    <message>
        <source>Corners of the paper</source>
        <translation>纸张的四角</translation>
    </message>
</context>
<context>
    <name>DeferredCommand</name>
    <message>
        <source>{name}: {count} of {total} pages were not read, so their text is missing.</source>
        <translation>{name}：{total} 页中有 {count} 页未识别，因此缺少其文字。</translation>
    </message>
</context>
<context>
    <name>Dialogs</name>
    <message>
        <source>Open Scans</source>
        <translation>打开扫描件</translation>
    </message>
    <message>
        <source>PDFs, pictures, emails and ZIP files</source>
        <translation>PDF、图片、邮件和 ZIP</translation>
    </message>
    <message>
        <source>All files</source>
        <translation>所有文件</translation>
    </message>
</context>
<context>
    <name>DoublePageCutter</name>
    <message>
        <source>The pages will be cut as soon as they are read.</source>
        <translation>页面识别完成后即会切分。</translation>
    </message>
    <message>
        <source>Cutting would reveal blacked-out text; remove the black boxes, cut the pages, then black out again.</source>
        <translation>切分会露出已涂黑的内容；请先移除黑框，切分页面后再重新涂黑。</translation>
    </message>
    <message>
        <source>Pages of a file with a password cannot be cut, because the halves would be stored unprotected.</source>
        <translation>切分后的页面将不受文件密码保护，因此未切分。</translation>
    </message>
    <message>
        <source>Both halves will be read again, which replaces your corrections. Undo brings them back.</source>
        <translation>切分后的页面会重新识别，不含您的更正。撤销可恢复这些更正。</translation>
    </message>
    <message>
        <source>Cut</source>
        <translation>切分</translation>
    </message>
    <message>
        <source>Cut Double Pages in Two</source>
        <translation>将对开页一分为二</translation>
    </message>
    <message>
        <source>Cutting the pages…</source>
        <translation>正在切分页面…</translation>
    </message>
</context>
<context>
    <name>DragOut</name>
    <message>
        <source>These pages are still being read; drag them out when that is done.</source>
        <translation>这些页面仍在识别中；请在完成后再拖出。</translation>
    </message>
    <message>
        <source>The PDF was not ready in time; drag it again once it is saved.</source>
        <translation>PDF 未能及时生成；请在保存完成后再拖动一次。</translation>
    </message>
    <message>
        <source>Saving {name}…</source>
        <translation>正在保存 {name}…</translation>
    </message>
    <message>
        <source>{name} (selected pages)</source>
        <translation>{name}（所选页面）</translation>
    </message>
</context>
<context>
    <name>Duration</name>
    <message>
        <source>{hours} h {minutes} min</source>
        <translation>{hours} 小时 {minutes} 分钟</translation>
    </message>
    <message>
        <source>{count} minutes</source>
        <translation>{count} 分钟</translation>
    </message>
    <message>
        <source>{count} seconds</source>
        <translation>{count} 秒</translation>
    </message>
</context>
<context>
    <name>EngineTab</name>
    <message>
        <source>Another onnxruntime provider</source>
        <translation>其他 onnxruntime 提供程序</translation>
    </message>
    <message>
        <source>None: documents stay on this computer</source>
        <translation>无：文档不离开本机</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Default</source>
        <translation>默认</translation>
    </message>
    <message>
        <source>Allow sending documents without encryption</source>
        <translation>允许不加密地传送文档</translation>
    </message>
    <message>
        <source>These settings are for your IT administrator.</source>
        <translation>这些选项供本机的管理员使用。</translation>
    </message>
    <message>
        <source>Read with:</source>
        <translation>识别方式：</translation>
    </message>
    <message>
        <source>Device number:</source>
        <translation>设备编号：</translation>
    </message>
    <message>
        <source>Precision:</source>
        <translation>精度：</translation>
    </message>
    <message>
        <source>Provider:</source>
        <translation>提供程序：</translation>
    </message>
    <message>
        <source>Provider options:</source>
        <translation>提供程序选项：</translation>
    </message>
    <message>
        <source>Parallel processes:</source>
        <translation>并行进程数：</translation>
    </message>
    <message>
        <source>Enter the provider options as KEY=VALUE, separated by spaces.</source>
        <translation>请按 KEY=VALUE 的形式填写提供程序的选项，并用空格分隔。</translation>
    </message>
    <message>
        <source>Dask scheduler:</source>
        <translation>Dask 调度器：</translation>
    </message>
</context>
<context>
    <name>EntryList</name>
    <message>
        <source>Differences</source>
        <translation>差异</translation>
    </message>
    <message>
        <source>Pen marks and signatures</source>
        <translation>笔迹和签名</translation>
    </message>
</context>
<context>
    <name>EntryTiles</name>
    <message>
        <source>Pen mark</source>
        <translation>笔迹</translation>
    </message>
    <message>
        <source>{kind} (dismissed)</source>
        <translation>{kind}（已忽略）</translation>
    </message>
    <message>
        <source>{kind} (doubtful)</source>
        <translation>{kind}（可疑）</translation>
    </message>
    <message>
        <source>Old page {number}</source>
        <translation>旧文档第 {number} 页</translation>
    </message>
    <message>
        <source>Page {number}</source>
        <translation>第 {number} 页</translation>
    </message>
    <message>
        <source>Old: {text}</source>
        <translation>旧：{text}</translation>
    </message>
    <message>
        <source>New: {text}</source>
        <translation>新：{text}</translation>
    </message>
    <message>
        <source>Clause added</source>
        <translation>新增条款</translation>
    </message>
    <message>
        <source>Clause removed</source>
        <translation>删除条款</translation>
    </message>
    <message>
        <source>Clause moved</source>
        <translation>移动条款</translation>
    </message>
    <message>
        <source>Cell changed</source>
        <translation>单元格有改动</translation>
    </message>
    <message>
        <source>Tick changed</source>
        <translation>勾选有改动</translation>
    </message>
    <message>
        <source>Extra page</source>
        <translation>多出的页面</translation>
    </message>
    <message>
        <source>Missing page</source>
        <translation>缺少的页面</translation>
    </message>
    <message>
        <source>Page moved</source>
        <translation>移动的页面</translation>
    </message>
    <message>
        <source>Changed</source>
        <translation>改动</translation>
    </message>
    <message>
        <source>Added</source>
        <translation>新增</translation>
    </message>
    <message>
        <source>Removed</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Moved</source>
        <translation>移动</translation>
    </message>
</context>
<context>
    <name>ExportBanner</name>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Show in Folder</source>
        <translation>在文件夹中显示</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Saved {path}.</source>
        <translation>已保存 {path}。</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Saved {count} files in {folder}.</source>
        <translation>已在 {folder} 中保存 {count} 个文件。</translation>
    </message>
</context>
<context>
    <name>ExportDialog</name>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>CSV (.csv)</source>
        <translation>CSV (.csv)</translation>
    </message>
    <message>
        <source>Markdown (.md)</source>
        <translation>Markdown (.md)</translation>
    </message>
    <message>
        <source>JSON, with positions (.json)</source>
        <translation>JSON，含位置 (.json)</translation>
    </message>
    <message>
        <source>hOCR, with positions (.hocr)</source>
        <translation>hOCR，含位置 (.hocr)</translation>
    </message>
    <message>
        <source>Comma</source>
        <translation>逗号</translation>
    </message>
    <message>
        <source>Semicolon</source>
        <translation>分号</translation>
    </message>
    <message>
        <source>Tab</source>
        <translation>制表符</translation>
    </message>
    <message>
        <source>Join tables that continue on the next page</source>
        <translation>合并跨页的表格</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>&amp;Format:</source>
        <translation>格式(&amp;F)：</translation>
    </message>
    <message>
        <source>Bank statement, OFX (.ofx)</source>
        <translation>对账单，OFX 格式 (.ofx)</translation>
    </message>
    <message>
        <source>Bank statement, CAMT.053 (.xml)</source>
        <translation>对账单，CAMT.053 格式 (.xml)</translation>
    </message>
    <message>
        <source>Tables as printed</source>
        <translation>原样的表格</translation>
    </message>
    <message>
        <source>Bank statement transactions</source>
        <translation>对账单的交易明细</translation>
    </message>
    <message>
        <source>Invoice fields and line items</source>
        <translation>发票的字段和明细项</translation>
    </message>
    <message>
        <source>&amp;Keep the original layout</source>
        <translation>保留原件的版式(&amp;K)</translation>
    </message>
    <message>
        <source>Co&amp;ntent:</source>
        <translation>内容(&amp;N)：</translation>
    </message>
    <message>
        <source>&amp;Separator:</source>
        <translation>分隔符(&amp;S)：</translation>
    </message>
    <message>
        <source>Cells that are still doubtful: {count} (amounts: {amounts}).</source>
        <translation>仍然可疑的单元格：{count} 个（其中金额 {amounts} 个）。</translation>
    </message>
    <message>
        <source>Tables whose rows or columns may be wrong: {count}.</source>
        <translation>行或列可能有误的表格：{count} 个。</translation>
    </message>
    <message>
        <source>In the workbook they will be shaded and have a note.</source>
        <translation>它们在工作簿中会带有底色和批注。</translation>
    </message>
    <message>
        <source>A CSV file cannot show which they are.</source>
        <translation>CSV 文件无法标出这些单元格。</translation>
    </message>
    <message>
        <source>Searchable PDF</source>
        <translation>可搜索的 PDF</translation>
    </message>
    <message>
        <source>Word</source>
        <translation>Word</translation>
    </message>
    <message>
        <source>Excel</source>
        <translation>Excel</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>Other</source>
        <translation>其他</translation>
    </message>
    <message>
        <source>When Excel opens a CSV file, it removes leading zeros and turns codes such as {example} into numbers or dates. An Excel workbook keeps them as they are.</source>
        <translation>Excel 打开 CSV 文件时会去掉前导零，并把编码当成数字或日期，例如这里的 {example}。Excel 工作簿则会保留原样。</translation>
    </message>
    <message>
        <source>Use Excel Workbook</source>
        <translation>使用 Excel 工作簿</translation>
    </message>
</context>
<context>
    <name>Exporter</name>
    <message>
        <source>Export Anyway</source>
        <translation>仍然导出</translation>
    </message>
    <message>
        <source>Replace these files?</source>
        <translation>要替换这些文件吗？</translation>
    </message>
    <message>
        <source>Replace</source>
        <translation>替换</translation>
    </message>
    <message>
        <source>{name} (searchable)</source>
        <translation>{name}（可搜索）</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>The export will continue as soon as every page is read.</source>
        <translation>所有页面识别完成后将继续导出。</translation>
    </message>
    <message>
        <source>Check First</source>
        <translation>先去核对</translation>
    </message>
    <message>
        <source>Document</source>
        <translation>文档</translation>
    </message>
    <message>
        <source>{name} (redacted)</source>
        <translation>{name}（已涂黑）</translation>
    </message>
    <message>
        <source>Combined</source>
        <translation>合并文档</translation>
    </message>
    <message>
        <source>Saving {name}…</source>
        <translation>正在保存 {name}…</translation>
    </message>
    <message>
        <source>Saving {count} documents…</source>
        <translation>正在保存 {count} 个文档…</translation>
    </message>
</context>
<context>
    <name>FieldTool</name>
    <message>
        <source>Edit Invoice Fields</source>
        <translation>编辑发票字段</translation>
    </message>
    <message>
        <source>Copied the fields.</source>
        <translation>已复制字段。</translation>
    </message>
</context>
<context>
    <name>FieldsPane</name>
    <message>
        <source>Fields</source>
        <translation>字段</translation>
    </message>
    <message>
        <source>Issuer</source>
        <translation>开票方</translation>
    </message>
    <message>
        <source>Number</source>
        <translation>号码</translation>
    </message>
    <message>
        <source>Date</source>
        <translation>日期</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>总额</translation>
    </message>
    <message>
        <source>Tax</source>
        <translation>税额</translation>
    </message>
    <message>
        <source>Currency</source>
        <translation>币种</translation>
    </message>
    <message>
        <source>Net</source>
        <translation>不含税金额</translation>
    </message>
    <message>
        <source>Due date</source>
        <translation>到期日</translation>
    </message>
    <message>
        <source>IBAN</source>
        <translation>IBAN</translation>
    </message>
    <message>
        <source>Tax number</source>
        <translation>税号</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>That is not a type of invoice.</source>
        <translation>这不是发票的类型。</translation>
    </message>
    <message>
        <source>There is no text in that area.</source>
        <translation>那里没有文字。</translation>
    </message>
    <message>
        <source>The due date is before the invoice date.</source>
        <translation>到期日早于开票日期。</translation>
    </message>
    <message>
        <source>Accept</source>
        <translation>确认</translation>
    </message>
    <message>
        <source>Set as My Company</source>
        <translation>设为我的公司</translation>
    </message>
    <message>
        <source>Use this if your own company is shown as the issuer.</source>
        <translation>如果开票方显示的是您自己的公司，请使用此命令。</translation>
    </message>
    <message>
        <source>Copy as Row</source>
        <translation>复制为一行</translation>
    </message>
    <message>
        <source>Needs checking</source>
        <translation>待核对</translation>
    </message>
    <message>
        <source>Amount due</source>
        <translation>应付金额</translation>
    </message>
    <message>
        <source>That is not an amount.</source>
        <translation>这不是金额。</translation>
    </message>
    <message>
        <source>That is not a date.</source>
        <translation>这不是日期。</translation>
    </message>
    <message>
        <source>That is not a currency; type a code such as EUR.</source>
        <translation>这不是货币；请输入 EUR 之类的代码。</translation>
    </message>
    <message>
        <source>Net and tax do not add up to the total.</source>
        <translation>净额与税额之和不等于总额。</translation>
    </message>
    <message>
        <source>The IBAN’s check digits are wrong.</source>
        <translation>IBAN 的校验位有误。</translation>
    </message>
    <message>
        <source>The tax number’s check digits are wrong.</source>
        <translation>税号的校验位有误。</translation>
    </message>
</context>
<context>
    <name>FileListModel</name>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Status</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Saved as</source>
        <translation>保存为</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>正在识别…</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>To check</source>
        <translation>待核对</translation>
    </message>
    <message>
        <source>✓ Done</source>
        <translation>✓ 完成</translation>
    </message>
    <message>
        <source>Skipped</source>
        <translation>已跳过</translation>
    </message>
    <message>
        <source>✗ Failed</source>
        <translation>✗ 失败</translation>
    </message>
</context>
<context>
    <name>FileOpener</name>
    <message>
        <source>Pasted image {number}</source>
        <translation>粘贴的图片 {number}</translation>
    </message>
    <message>
        <source>There is no picture or file on the clipboard; copy one and paste again.</source>
        <translation>剪贴板中没有图片或文件；请先复制再粘贴。</translation>
    </message>
    <message>
        <source>The dragged item could not be taken from your email program; drag the attachment itself, or save the email and open that.</source>
        <translation>邮件程序未提供所拖动的内容；请直接拖动附件，或先保存邮件再打开。</translation>
    </message>
    <message>
        <source>Open Folder</source>
        <translation>打开文件夹</translation>
    </message>
    <message>
        <source>Clear List</source>
        <translation>清空列表</translation>
    </message>
    <message>
        <source>This closes all {count} documents in {name}. They come back when you open the file again.</source>
        <translation>{name} 的 {count} 个文档将一起关闭，再次打开该文件时会恢复。</translation>
    </message>
    <message>
        <source>The attachment</source>
        <translation>该附件</translation>
    </message>
    <message>
        <source>Screen capture {number}</source>
        <translation>截屏 {number}</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>FindBar</name>
    <message>
        <source>Find in this document</source>
        <translation>在本文档中查找</translation>
    </message>
    <message>
        <source>Replace with</source>
        <translation>替换为</translation>
    </message>
    <message>
        <source>Match case</source>
        <translation>区分大小写</translation>
    </message>
    <message>
        <source>Whole words</source>
        <translation>全字匹配</translation>
    </message>
    <message>
        <source>Replace</source>
        <translation>替换</translation>
    </message>
    <message>
        <source>Replace All</source>
        <translation>全部替换</translation>
    </message>
    <message>
        <source>{number} of {count}</source>
        <translation>第 {number} 个，共 {count} 个</translation>
    </message>
    <message>
        <source>{count} found</source>
        <translation>找到 {count} 个</translation>
    </message>
    <message>
        <source>Searching…</source>
        <translation>正在搜索…</translation>
    </message>
    <message>
        <source>Not found</source>
        <translation>未找到</translation>
    </message>
</context>
<context>
    <name>Findings</name>
    <message>
        <source>The table’s totals confirm this number.</source>
        <translation>表格自身的合计证实了此数。</translation>
    </message>
    <message>
        <source>The table does not add up here.</source>
        <translation>表格在此处对不上账。</translation>
    </message>
    <message>
        <source>This is formatted differently from the rest of its column.</source>
        <translation>此处的写法与同列其他单元格不同。</translation>
    </message>
</context>
<context>
    <name>GridQuestion</name>
    <message>
        <source>Accept</source>
        <translation>确认</translation>
    </message>
    <message>
        <source>These two rows may belong together.</source>
        <translation>这两行可能是同一行。</translation>
    </message>
    <message>
        <source>Merge Rows</source>
        <translation>合并两行</translation>
    </message>
    <message>
        <source>This may be two rows.</source>
        <translation>这一行可能是两行。</translation>
    </message>
    <message>
        <source>Split Row</source>
        <translation>拆分行</translation>
    </message>
    <message>
        <source>These two columns may belong together.</source>
        <translation>这两列可能是同一列。</translation>
    </message>
    <message>
        <source>Merge Columns</source>
        <translation>合并两列</translation>
    </message>
    <message>
        <source>This may be two columns.</source>
        <translation>这一列可能是两列。</translation>
    </message>
    <message>
        <source>Split Column</source>
        <translation>拆分列</translation>
    </message>
    <message>
        <source>The edges of this table may be in the wrong place. If so, drag them.</source>
        <translation>此表格的边线位置可能有误。如有出入，请拖动边线。</translation>
    </message>
    <message>
        <source>Enter: accept · Space: change · F8: skip · Esc: close</source>
        <translation>Enter 确认 · 空格 更改 · F8 跳过 · Esc 关闭</translation>
    </message>
    <message>
        <source>Enter: accept and continue · F8: skip · Esc: close</source>
        <translation>Enter 确认并继续 · F8 跳过 · Esc 关闭</translation>
    </message>
</context>
<context>
    <name>HardwareStatus</name>
    <message>
        <source>Using {device}, as chosen</source>
        <translation>按设置使用 {device}</translation>
    </message>
    <message>
        <source>Using the processor, as chosen</source>
        <translation>按设置使用处理器</translation>
    </message>
    <message>
        <source>Using the processor: no graphics card was found</source>
        <translation>使用处理器：未找到显卡</translation>
    </message>
    <message>
        <source>Using the formula reader</source>
        <translation>正在使用公式识别器</translation>
    </message>
    <message>
        <source>Using the processor: the graphics driver has no acceleration</source>
        <translation>使用处理器：显卡驱动只是软件模拟</translation>
    </message>
    <message>
        <source>Using the processor until {device} has been tested</source>
        <translation>测试 {device} 之前先使用处理器</translation>
    </message>
    <message>
        <source>Using {device}: faster than the processor</source>
        <translation>使用 {device}：比处理器快</translation>
    </message>
    <message>
        <source>Using the processor: faster than {device}</source>
        <translation>使用处理器：比 {device} 快</translation>
    </message>
    <message>
        <source>Using the processor: {device} gave wrong results</source>
        <translation>使用处理器：{device} 的结果有误</translation>
    </message>
    <message>
        <source>Using the processor: {device} failed</source>
        <translation>使用处理器：{device} 出现故障</translation>
    </message>
</context>
<context>
    <name>HelpMenu</name>
    <message>
        <source>Accept</source>
        <translation>确认</translation>
    </message>
    <message>
        <source>Next or previous box</source>
        <translation>下一个或上一个文本框</translation>
    </message>
    <message>
        <source>Move; with Shift, ten times as far</source>
        <translation>移动；按住 Shift 移动十倍距离</translation>
    </message>
    <message>
        <source>Keyboard Shortcuts</source>
        <translation>快捷键</translation>
    </message>
    <message>
        <source>Correcting a word</source>
        <translation>更正字词时</translation>
    </message>
    <message>
        <source>Suggestions</source>
        <translation>候选字词</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>On the scan</source>
        <translation>在扫描件上</translation>
    </message>
    <message>
        <source>Select words</source>
        <translation>选择字词</translation>
    </message>
    <message>
        <source>Previous or next word</source>
        <translation>上一个或下一个字词</translation>
    </message>
    <message>
        <source>Back to Select Text</source>
        <translation>返回“选择文字”</translation>
    </message>
    <message>
        <source>In the page list</source>
        <translation>在页面列表中</translation>
    </message>
    <message>
        <source>Delete Pages</source>
        <translation>删除页面</translation>
    </message>
    <message>
        <source>Rename Document</source>
        <translation>重命名文档</translation>
    </message>
    <message>
        <source>Editing boxes</source>
        <translation>编辑文本框时</translation>
    </message>
    <message>
        <source>Copied the diagnostics. They contain nothing from your documents.</source>
        <translation>已复制诊断信息，其中不含任何文档内容。</translation>
    </message>
    <message>
        <source>About Pagelift</source>
        <translation>关于 Pagelift</translation>
    </message>
    <message>
        <source>Reads scans without sending them anywhere.

Free software under the GNU Affero General Public License, version 3 or later, with no warranty. It uses PaddlePaddle’s PP-OCRv6 models, ONNX Runtime, PyMuPDF, OpenCV and Qt.</source>
        <translation>识别扫描件，不向任何地方发送。

本软件是自由软件，依据 GNU Affero 通用公共许可证第 3 版或更高版本发布，不提供任何担保。它使用了 PaddlePaddle 的 PP-OCRv6 模型、ONNX Runtime、PyMuPDF、OpenCV 和 Qt。</translation>
    </message>
    <message>
        <source>Licences…</source>
        <translation>许可证…</translation>
    </message>
    <message>
        <source>Pagelift is built on the work of others:</source>
        <translation>Pagelift 建立在他人的成果之上：</translation>
    </message>
    <message>
        <source>Licences</source>
        <translation>许可证</translation>
    </message>
</context>
<context>
    <name>History</name>
    <message>
        <source>Undone in {place}: {step}.</source>
        <translation>已在 {place} 中撤销：{step}。</translation>
    </message>
    <message>
        <source>Redone in {place}: {step}.</source>
        <translation>已在 {place} 中重做：{step}。</translation>
    </message>
    <message>
        <source>Earlier steps in {names} can no longer be undone.</source>
        <translation>{names} 中之前的操作已无法撤销。</translation>
    </message>
</context>
<context>
    <name>HitList</name>
    <message>
        <source>Pages found</source>
        <translation>找到的页面</translation>
    </message>
</context>
<context>
    <name>Intake</name>
    <message>
        <source>Scan</source>
        <translation>扫描</translation>
    </message>
</context>
<context>
    <name>KindDelegate</name>
    <message>
        <source>Invoice</source>
        <translation>发票</translation>
    </message>
    <message>
        <source>Credit note</source>
        <translation>贷项通知单</translation>
    </message>
    <message>
        <source>Receipt</source>
        <translation>收据</translation>
    </message>
</context>
<context>
    <name>ListRestorer</name>
    <message>
        <source>{name} has pages from {path}, which was moved, changed or locked. Open that file to see them again.</source>
        <translation>{name} 含有来自 {path} 的页面，该文件已被移动、更改或加密。打开该文件即可恢复这些页面的图像。</translation>
    </message>
    <message>
        <source>{name}: {count} pages came from a file that is no longer stored. Insert that file again.</source>
        <translation>{name}：有 {count} 页来自已清除记录的文件。请重新插入该文件。</translation>
    </message>
</context>
<context>
    <name>Magnifier</name>
    <message>
        <source>Enlarged scan</source>
        <translation>放大的扫描件</translation>
    </message>
</context>
<context>
    <name>MainWindow</name>
    <message>
        <source>The settings were damaged and have been reset; the old file is kept as {path}.</source>
        <translation>设置文件已损坏并被重置；原文件保留为 {path}。</translation>
    </message>
    <message>
        <source>Pagelift closes as soon as the file is saved.</source>
        <translation>文件保存完成后 Pagelift 将立即关闭。</translation>
    </message>
</context>
<context>
    <name>Manual</name>
    <message>
        <source>Manual</source>
        <translation>使用手册</translation>
    </message>
    <message>
        <source>Contents</source>
        <translation>目录</translation>
    </message>
</context>
<context>
    <name>MemoryDialog</name>
    <message>
        <source>Company</source>
        <translation>公司</translation>
    </message>
    <message>
        <source>Remembered</source>
        <translation>记住的内容</translation>
    </message>
    <message>
        <source>Remembered Suppliers</source>
        <translation>已记住的供应商</translation>
    </message>
    <message>
        <source>Learnt from</source>
        <translation>来源</translation>
    </message>
    <message>
        <source>Forget</source>
        <translation>清除</translation>
    </message>
    <message>
        <source>Forget All</source>
        <translation>全部清除</translation>
    </message>
    <message>
        <source>When you correct an invoice’s fields, Pagelift reads that supplier’s next invoices in the same way. Forgetting leaves your corrections as they are.</source>
        <translation>更正发票的字段后，Pagelift 会以同样的方式读取该供应商以后的发票。清除不会改变您已做的更正。</translation>
    </message>
    <message>
        <source>{path} was written by a newer Pagelift, so it is not used. Update Pagelift.</source>
        <translation>{path} 由较新版本的 Pagelift 写入，因此未被使用。请更新 Pagelift。</translation>
    </message>
    <message>
        <source>{path} is damaged, so some suppliers are missing. Correct their invoices again.</source>
        <translation>{path} 已损坏，部分内容被略过。请重新更正这些供应商的发票。</translation>
    </message>
    <message>
        <source>My company (never shown as the issuer)</source>
        <translation>我的公司，不会被当作开票方</translation>
    </message>
    <message>
        <source>Nothing is remembered.</source>
        <translation>尚未记住任何内容。</translation>
    </message>
    <message>
        <source>Day first</source>
        <translation>日在前</translation>
    </message>
    <message>
        <source>Month first</source>
        <translation>月在前</translation>
    </message>
    <message>
        <source>(no name)</source>
        <translation>（无名称）</translation>
    </message>
    <message>
        <source>Forget your companies and all suppliers? This cannot be undone.</source>
        <translation>要清除您的公司和所有供应商吗？此操作无法撤销。</translation>
    </message>
</context>
<context>
    <name>Menus</name>
    <message>
        <source>More Tools</source>
        <translation>更多工具</translation>
    </message>
    <message>
        <source>Bo&amp;x</source>
        <translation>文本框(&amp;X)</translation>
    </message>
    <message>
        <source>&amp;Table</source>
        <translation>表格(&amp;T)</translation>
    </message>
    <message>
        <source>Bla&amp;ck Out Options</source>
        <translation>涂黑选项(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>编辑(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Page</source>
        <translation>页面(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Arrange</source>
        <translation>整理(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Review</source>
        <translation>校对(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>Tools</source>
        <translation>工具</translation>
    </message>
</context>
<context>
    <name>ModelSetup</name>
    <message>
        <source>Looking for the recognition files…</source>
        <translation>正在查找识别文件…</translation>
    </message>
    <message>
        <source>Downloading the recognition files ({size} MB) from {host}. This is needed once; your documents stay on this computer.</source>
        <translation>正在从 {host} 下载识别文件（{size} MB）。只需下载一次；您的文档不会离开这台电脑。</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>The download was stopped.</source>
        <translation>下载已停止。</translation>
    </message>
    <message>
        <source>Download</source>
        <translation>下载</translation>
    </message>
    <message>
        <source>Try Again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Which Files?</source>
        <translation>需要哪些文件？</translation>
    </message>
    <message>
        <source>Choose Folder…</source>
        <translation>选择文件夹…</translation>
    </message>
    <message>
        <source>Pagelift needs these files to read. Try again, or copy them from another computer.</source>
        <translation>Pagelift 需要这些文件才能识别。请重试，或从另一台电脑拷贝过来。</translation>
    </message>
    <message>
        <source>Pagelift is ready to use. An optional download of {size} MB adds Chinese and Japanese, and improves results on poor print.</source>
        <translation>Pagelift 已可使用。另可下载 {size} MB 的文件，以识别中文和日文，并改善不清晰文字的识别效果。</translation>
    </message>
    <message>
        <source>On any computer with internet, save each of these files into one folder. Their names do not matter. Bring the folder here, for example on a USB stick, and click “Choose Folder”.</source>
        <translation>在任意一台能上网的电脑上，把以下文件保存到同一个文件夹，文件名不限。然后用 U 盘等方式把文件夹带到这里，点击“选择文件夹”。</translation>
    </message>
    <message>
        <source>Recognition Files</source>
        <translation>识别文件</translation>
    </message>
    <message>
        <source>Choose the Folder with the Recognition Files</source>
        <translation>选择存放识别文件的文件夹</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>知道了</translation>
    </message>
</context>
<context>
    <name>NameField</name>
    <message>
        <source>Same as the scans</source>
        <translation>与扫描件同名</translation>
    </message>
    <message>
        <source>A folder for each supplier, then date and number</source>
        <translation>每个供应商一个文件夹，以日期和编号命名</translation>
    </message>
    <message>
        <source>A folder for each month, then date and supplier</source>
        <translation>每月一个文件夹，以日期和供应商命名</translation>
    </message>
    <message>
        <source>Date, sender and subject, for letters</source>
        <translation>日期、发件人和主题，适用于信函</translation>
    </message>
    <message>
        <source>By barcode</source>
        <translation>按条码</translation>
    </message>
    <message>
        <source>Custom</source>
        <translation>自定义</translation>
    </message>
    <message>
        <source>File names:</source>
        <translation>文件名：</translation>
    </message>
    <message>
        <source>File name pattern</source>
        <translation>命名规则</translation>
    </message>
    <message>
        <source>If part of a name is doubtful or missing, the document goes into the folder “{folder}”.</source>
        <translation>有存疑或缺失内容的文档会放入文件夹“{folder}”。</translation>
    </message>
    <message>
        <source>Subject or Title</source>
        <translation>主题或标题</translation>
    </message>
    <message>
        <source>Original File Name</source>
        <translation>原文件名</translation>
    </message>
    <message>
        <source>Subfolder</source>
        <translation>下一级文件夹</translation>
    </message>
    <message>
        <source>Insert</source>
        <translation>插入</translation>
    </message>
    <message>
        <source>For example: {name}</source>
        <translation>例如：{name}</translation>
    </message>
    <message>
        <source>Your order</source>
        <translation>您的订单</translation>
    </message>
    <message>
        <source>Year</source>
        <translation>年</translation>
    </message>
    <message>
        <source>Month</source>
        <translation>月</translation>
    </message>
    <message>
        <source>Barcode</source>
        <translation>条码</translation>
    </message>
</context>
<context>
    <name>NamesDialog</name>
    <message>
        <source>Export All Documents</source>
        <translation>导出所有文档</translation>
    </message>
    <message>
        <source>&amp;Folder:</source>
        <translation>文件夹(&amp;F)：</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>选择…</translation>
    </message>
    <message>
        <source>File names</source>
        <translation>文件名</translation>
    </message>
    <message>
        <source>Each document is saved as a file. To change a name, double-click it or press F2. Untick any to leave out.</source>
        <translation>每个文档保存为一个文件。双击名称或按 F2 可修改，取消勾选则不导出。</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Tick at least one document, name each, and choose a folder.</source>
        <translation>请至少勾选一个文档，为每个文档命名，并选择文件夹。</translation>
    </message>
    <message>
        <source>Two documents are named {name}; change one.</source>
        <translation>有两个文档都名为 {name}；请修改其中一个。</translation>
    </message>
    <message>
        <source>Replace these files?</source>
        <translation>要替换这些文件吗？</translation>
    </message>
    <message>
        <source>Replace</source>
        <translation>替换</translation>
    </message>
</context>
<context>
    <name>Navigator</name>
    <message>
        <source>{name} has changed, and the page that was found is not in it.</source>
        <translation>{name} 已更改，其中不再有找到的那一页。</translation>
    </message>
</context>
<context>
    <name>NoHeadersBox</name>
    <message>
        <source>Leave out &amp;headers, footers and line numbers</source>
        <translation>略去页眉、页脚和行号(&amp;H)</translation>
    </message>
</context>
<context>
    <name>OwnCompanyCommand</name>
    <message>
        <source>Select just your company’s name first.</source>
        <translation>请先仅选中您公司的名称。</translation>
    </message>
    <message>
        <source>{name} will no longer be shown as the issuer of an invoice.</source>
        <translation>{name} 不会被当作发票的开票方。</translation>
    </message>
    <message>
        <source>Edit Invoice Fields</source>
        <translation>编辑发票字段</translation>
    </message>
</context>
<context>
    <name>PageBar</name>
    <message>
        <source>Page and zoom</source>
        <translation>页面和缩放</translation>
    </message>
    <message>
        <source>Page number</source>
        <translation>页码</translation>
    </message>
    <message>
        <source>of {count}</source>
        <translation>/ {count}</translation>
    </message>
</context>
<context>
    <name>PageEditor</name>
    <message>
        <source>This will be done once every page is read.</source>
        <translation>所有页面识别完毕后即会执行。</translation>
    </message>
    <message>
        <source>Rename Document</source>
        <translation>重命名文档</translation>
    </message>
    <message>
        <source>{name} has no blank pages.</source>
        <translation>{name} 没有空白页。</translation>
    </message>
    <message>
        <source>Move Pages</source>
        <translation>移动页面</translation>
    </message>
    <message>
        <source>Insert Files</source>
        <translation>插入文件</translation>
    </message>
    <message>
        <source>Collate Front and Back Pages</source>
        <translation>合并排序正反面</translation>
    </message>
    <message>
        <source>Front and back pages are now in order. Sheets: {count}.</source>
        <translation>正反面已排好顺序，共 {count} 张。</translation>
    </message>
    <message>
        <source>Document &amp;name:</source>
        <translation>文档名称(&amp;N)：</translation>
    </message>
    <message>
        <source>Delete Pages</source>
        <translation>删除页面</translation>
    </message>
    <message>
        <source>Pages deleted: {count}. The original file is unchanged.</source>
        <translation>已删除 {count} 页。原始文件未作改动。</translation>
    </message>
    <message>
        <source>Delete Blank Pages</source>
        <translation>删除空白页</translation>
    </message>
    <message>
        <source>Blank pages deleted: {count}.</source>
        <translation>已删除 {count} 个空白页。</translation>
    </message>
    <message>
        <source>Split Document</source>
        <translation>拆分文档</translation>
    </message>
    <message>
        <source>{name} has no barcodes.</source>
        <translation>{name} 中没有条码。</translation>
    </message>
    <message>
        <source>Documents: {count}. Separator pages left out: {pages}.</source>
        <translation>文档：{count} 份。已略去的分隔页：{pages} 页。</translation>
    </message>
    <message>
        <source>Split by Page Count</source>
        <translation>按页数拆分</translation>
    </message>
    <message>
        <source>Restore Original Pages</source>
        <translation>恢复原始页面</translation>
    </message>
    <message>
        <source>You cannot delete every page of {name}. Close the document instead.</source>
        <translation>不能删除 {name} 的所有页面。请改为关闭该文档。</translation>
    </message>
    <message>
        <source>&amp;Pages in each document:</source>
        <translation>每个文档的页数(&amp;P)：</translation>
    </message>
</context>
<context>
    <name>PageList</name>
    <message>
        <source>Documents and pages</source>
        <translation>文档和页面</translation>
    </message>
    <message>
        <source>Page {number}</source>
        <translation>第 {number} 页</translation>
    </message>
</context>
<context>
    <name>PageNote</name>
    <message>
        <source>Reading was stopped before this page.</source>
        <translation>识别在此页之前已停止。</translation>
    </message>
    <message>
        <source>Try Again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Read This Page</source>
        <translation>识别此页</translation>
    </message>
    <message>
        <source>Some of this page seems to be in a language that was not installed when it was read ({languages}). That text is missing.</source>
        <translation>本页部分内容似乎使用了识别时尚未安装的语言（{languages}），这些文字缺失。</translation>
    </message>
    <message>
        <source>Download ({size} MB)</source>
        <translation>下载（{size} MB）</translation>
    </message>
    <message>
        <source>Read Again</source>
        <translation>重新识别</translation>
    </message>
</context>
<context>
    <name>PagePanel</name>
    <message>
        <source>Select pages with Ctrl or Shift, and drag them to another place or document. Drop files on a page to insert them. Double-click a page to open it.</source>
        <translation>按住 Ctrl 或 Shift 选择页面，可拖到其他位置或文档。把文件拖放到页面上即可插入。双击页面可打开。</translation>
    </message>
</context>
<context>
    <name>PageTiles</name>
    <message>
        <source>Reading…</source>
        <translation>正在识别…</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Not read</source>
        <translation>未识别</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>Blank</source>
        <translation>空白</translation>
    </message>
    <message>
        <source>✓ Checked</source>
        <translation>✓ 已校对</translation>
    </message>
    <message>
        <source>{count} to check</source>
        <translation>{count} 处待核对</translation>
    </message>
    <message>
        <source>No text</source>
        <translation>无文字</translation>
    </message>
    <message>
        <source>Needs checking</source>
        <translation>待核对</translation>
    </message>
    <message>
        <source>Existing PDF text</source>
        <translation>已有的 PDF 文字</translation>
    </message>
    <message>
        <source>Corrected</source>
        <translation>已更正</translation>
    </message>
    <message>
        <source>Read</source>
        <translation>已识别</translation>
    </message>
</context>
<context>
    <name>PageView</name>
    <message>
        <source>Tools</source>
        <translation>工具</translation>
    </message>
    <message>
        <source>Commands of the tool</source>
        <translation>当前工具的命令</translation>
    </message>
    <message>
        <source>Results</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>文字</translation>
    </message>
    <message>
        <source>Tables</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>Fields</source>
        <translation>字段</translation>
    </message>
    <message>
        <source>Transactions</source>
        <translation>交易明细</translation>
    </message>
    <message>
        <source>Checking</source>
        <translation>核对</translation>
    </message>
    <message>
        <source>Tables ({count})</source>
        <translation>表格 ({count})</translation>
    </message>
    <message>
        <source>Next Doubtful Word ({count})</source>
        <translation>下一个可疑字词 ({count})</translation>
    </message>
    <message>
        <source>Next Doubtful Word</source>
        <translation>下一个可疑字词</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>正在识别…</translation>
    </message>
    <message>
        <source>Waiting to be read…</source>
        <translation>等待识别…</translation>
    </message>
</context>
<context>
    <name>PagesTab</name>
    <message>
        <source>Each file is one document</source>
        <translation>每个文件是一份文档</translation>
    </message>
    <message>
        <source>A new document after each blank page</source>
        <translation>每个空白页之后开始新文档</translation>
    </message>
    <message>
        <source>A new document at each barcode</source>
        <translation>在每个条码处开始新文档</translation>
    </message>
    <message>
        <source>Pages in each document</source>
        <translation>每份文档的页数</translation>
    </message>
    <message>
        <source>Leave out blank pages</source>
        <translation>略去空白页</translation>
    </message>
    <message>
        <source>None: read whole pages</source>
        <translation>无：识别整页</translation>
    </message>
    <message>
        <source>A new document after a set number of pages</source>
        <translation>每隔固定页数开始新文档</translation>
    </message>
    <message>
        <source>All pages, or for example 1-3, 7</source>
        <translation>全部，或如 1-3, 7</translation>
    </message>
    <message>
        <source>Collate front and back pages (each file has all fronts, then all backs)</source>
        <translation>合并排序正反面（每个文件先是全部正面，再是全部背面）</translation>
    </message>
    <message>
        <source>Names or numbers, separated by semicolons (;)</source>
        <translation>姓名或号码，用分号 (;) 分隔</translation>
    </message>
    <message>
        <source>For protected PDFs. If you enter one, no pages are stored</source>
        <translation>用于加密的 PDF。填写后不保存任何页面</translation>
    </message>
    <message>
        <source>Template</source>
        <translation>模板</translation>
    </message>
    <message>
        <source>Split:</source>
        <translation>拆分：</translation>
    </message>
    <message>
        <source>Pages:</source>
        <translation>页面：</translation>
    </message>
    <message>
        <source>Template:</source>
        <translation>模板：</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>选择…</translation>
    </message>
    <message>
        <source>Black out:</source>
        <translation>涂黑：</translation>
    </message>
    <message>
        <source>Password:</source>
        <translation>密码：</translation>
    </message>
    <message>
        <source>Enter pages such as 1-3, 7, or leave the box empty for all pages.</source>
        <translation>请按 1-3, 7 的形式填写页码，留空则表示全部。</translation>
    </message>
</context>
<context>
    <name>PartExporter</name>
    <message>
        <source>{name} (selected pages)</source>
        <translation>{name}（所选页面）</translation>
    </message>
</context>
<context>
    <name>PasswordDialog</name>
    <message>
        <source>Password</source>
        <translation>密码</translation>
    </message>
    <message>
        <source>&amp;Store its text and my corrections on this computer</source>
        <translation>在这台电脑上存储其文字和我的更正(&amp;S)</translation>
    </message>
    <message>
        <source>What is stored is not protected by the password.</source>
        <translation>存储的内容不受密码保护。</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
</context>
<context>
    <name>PdfChoices</name>
    <message>
        <source>Ti&amp;dy: straighten, crop and whiten the pages</source>
        <translation>整洁(&amp;D)：摆正、裁边并将纸面变白</translation>
    </message>
    <message>
        <source>&amp;Compact: smaller file, only logos and stamps stay in colour</source>
        <translation>压缩(&amp;C)：文件更小，仅标志和印章保留彩色</translation>
    </message>
    <message>
        <source>PDF/&amp;A: for long-term archiving</source>
        <translation>PDF/A(&amp;A)：用于长期归档</translation>
    </message>
</context>
<context>
    <name>PictureCopier</name>
    <message>
        <source>The picture will be copied as soon as the page is read.</source>
        <translation>页面识别完成后即复制图片。</translation>
    </message>
    <message>
        <source>Copied the picture.</source>
        <translation>已复制图片。</translation>
    </message>
</context>
<context>
    <name>PortalKey</name>
    <message>
        <source>Copy the text in a part of the screen</source>
        <translation>复制屏幕某一区域中的文字</translation>
    </message>
</context>
<context>
    <name>Printing</name>
    <message>
        <source>Printing will continue as soon as the pages are read.</source>
        <translation>页面识别完成后将继续打印。</translation>
    </message>
    <message>
        <source>No printer is set up; add one, or export a PDF.</source>
        <translation>尚未安装打印机；请添加一台，或导出为 PDF。</translation>
    </message>
    <message>
        <source>Sent {name} to the printer.</source>
        <translation>已将 {name} 发送到打印机。</translation>
    </message>
    <message>
        <source>Printing {name}…</source>
        <translation>正在打印 {name}…</translation>
    </message>
</context>
<context>
    <name>Problem</name>
    <message>
        <source>{name} was not found; check its name and whether it was moved.</source>
        <translation>找不到 {name}；请检查名称，以及它是否已被移动。</translation>
    </message>
    <message>
        <source>{name} is empty; scan or copy it again.</source>
        <translation>{name} 是空文件；请重新扫描或复制。</translation>
    </message>
    <message>
        <source>{name} does not open with that password; check it and try again.</source>
        <translation>该密码无法打开 {name}；请检查后重试。</translation>
    </message>
    <message>
        <source>{name} is larger than the limit of {limit} GB; split it into smaller files.</source>
        <translation>{name} 超过了 {limit} GB 的上限；请拆分为较小的文件。</translation>
    </message>
    <message>
        <source>{name} has more than the limit of {limit} pages; split it into smaller files.</source>
        <translation>{name} 超过了 {limit} 页的上限；请拆分为较小的文件。</translation>
    </message>
    <message>
        <source>{name} is too large at {width} × {height} pixels (the limit is {limit} million); scan or save it at a lower resolution.</source>
        <translation>{name} 过大，为 {width} × {height} 像素（上限为 {limit} 百万像素）；请以较低的分辨率扫描或保存。</translation>
    </message>
    <message>
        <source>{name} has no page {page}; its last page is {last}.</source>
        <translation>{name} 没有第 {page} 页；最后一页是第 {last} 页。</translation>
    </message>
    <message>
        <source>Another Pagelift is watching {path} for the same results; this one takes over when that one stops.</source>
        <translation>另一个 Pagelift 正在监视 {path} 并生成相同的结果；待其停止后，本程序将接手。</translation>
    </message>
    <message>
        <source>{name} needs more memory than is free; close other programs or scan it at a lower resolution.</source>
        <translation>{name} 所需的内存超过了可用内存；请关闭其他程序，或以较低的分辨率扫描。</translation>
    </message>
    <message>
        <source>{name} could not be read because the reader stopped twice; close other programs to free memory, or run “pagelift doctor”.</source>
        <translation>识别程序两次中断，未能识别 {name}；请关闭其他程序以释放内存，或运行“pagelift doctor”。</translation>
    </message>
    <message>
        <source>{name} could not be read because of a fault in Pagelift ({reason}); please report it.</source>
        <translation>Pagelift 出现故障（{reason}），未能识别 {name}；请向我们报告。</translation>
    </message>
    <message>
        <source>{path} could not be written because of a fault in Pagelift ({reason}); choose another format, and please report it.</source>
        <translation>由于 Pagelift 出错（{reason}），无法写入 {path}；请选择其他格式，并请报告此问题。</translation>
    </message>
    <message>
        <source>{path} is one of the files being read and was left as it is; save elsewhere.</source>
        <translation>{path} 是正在识别的文件之一，未作改动；请保存到别处。</translation>
    </message>
    <message>
        <source>{path} is a template and was left as it is; choose another folder for the results.</source>
        <translation>{path} 是模板，已保持原样；请为结果选择其他文件夹。</translation>
    </message>
    <message>
        <source>{name} is a PDF portfolio that is protected or damaged; save its files with a PDF reader, and open those.</source>
        <translation>{name} 是受保护或已损坏的 PDF 包；请用 PDF 阅读器保存其中的文件后再打开。</translation>
    </message>
    <message>
        <source>The watched folder {path} cannot be reached; check its drive or connection, and watching will continue when it is back.</source>
        <translation>无法访问监视的文件夹 {path}；请检查其驱动器或网络连接，恢复后将继续监视。</translation>
    </message>
    <message>
        <source>{path} is open in another program, such as Excel, and was left as it is; close it there and try again.</source>
        <translation>{path} 正在其他程序（如 Excel）中打开，未作改动；请先关闭它再重试。</translation>
    </message>
    <message>
        <source>{name} was read only in part, so {path} was left as it is and the new result is named {incomplete}.</source>
        <translation>{name} 只读取了一部分，因此 {path} 保持原样，新结果命名为 {incomplete}。</translation>
    </message>
    <message>
        <source>{name} was replaced or changed after its reading began; open or read it again.</source>
        <translation>{name} 在开始读取后被替换或更改；请重新打开或读取。</translation>
    </message>
    <message>
        <source>{path} was written by a newer Pagelift and was left as it is, so nothing is stored; update Pagelift, or use “Save a Copy”.</source>
        <translation>{path} 由更新版本的 Pagelift 写入，未作改动，因此不会存储任何内容；请更新 Pagelift，或使用“保存副本”。</translation>
    </message>
    <message>
        <source>{count} of the stored pages of {name} were damaged and are read again; check them.</source>
        <translation>{name} 已存储的页面中有 {count} 页损坏，将重新识别；请核对这些页面。</translation>
    </message>
    <message>
        <source>{name} is compared with your stored corrections (corrected pages: {count}).</source>
        <translation>比较 {name} 时采用了您保存的更正（已更正 {count} 页）。</translation>
    </message>
    <message>
        <source>{name} was saved by a newer Pagelift and was left as it is; update Pagelift to open it.</source>
        <translation>{name} 由更新版本的 Pagelift 保存，未作改动；请更新 Pagelift 后再打开。</translation>
    </message>
    <message>
        <source>The table on page {pages} of {name} was not joined to the one before, because its columns differ; give both the same columns to have them joined.</source>
        <translation>{name} 第 {pages} 页的表格与前一个表格的列不同，因此未合并；将两者的列调整一致后即可合并。</translation>
    </message>
    <message>
        <source>The table on page {pages} of {name} was not joined to the one before, because it has a different header.</source>
        <translation>{name} 第 {pages} 页的表格与前一个表格的表头不同，因此未合并。</translation>
    </message>
    <message>
        <source>The table on page {pages} of {name} was not joined to the one before, because other text stands between them.</source>
        <translation>{name} 第 {pages} 页的表格与前一个表格之间有其他文字，因此未合并。</translation>
    </message>
    <message>
        <source>The digital signature of {name} does not carry over to the searchable PDF; keep the original as proof.</source>
        <translation>{name} 的数字签名不会保留到可搜索 PDF 中；请保留原件作为凭证。</translation>
    </message>
    <message>
        <source>“{text}” was not found in {name}, so nothing was blacked out for it; check its spelling, and look for it on the pages.</source>
        <translation>在 {name} 中未找到“{text}”，因此没有涂黑相应内容；请检查拼写，并在页面上查找。</translation>
    </message>
    <message>
        <source>In {name}, these were blacked out too, as they may be misread or written another way (page in brackets): {places}.</source>
        <translation>在 {name} 中，以下内容可能是误识别或另一种写法，也已涂黑（括号内为页码）：{places}。</translation>
    </message>
    <message>
        <source>No PDF was written, because page {page} of {name} was not read and may show what is blacked out elsewhere; read every page.</source>
        <translation>未写入 PDF，因为 {name} 第 {page} 页尚未识别，可能显示在别处已涂黑的内容；请识别所有页面。</translation>
    </message>
    <message>
        <source>The name “{result}” may give away what is blacked out; rename what was saved under it before you share it.</source>
        <translation>名称“{result}”可能泄露已涂黑的内容；请先重命名以此名称保存的文件，再分享。</translation>
    </message>
    <message>
        <source>No PDF of {name} was written, because a black box on page {page} did not hide everything under it; please report this.</source>
        <translation>未写入 {name} 的 PDF，因为第 {page} 页的一个黑框未能完全遮盖其下内容；请报告此问题。</translation>
    </message>
    <message>
        <source>In the PDF/A of {name}, pages that were not scans have become searchable pictures; keep the original too.</source>
        <translation>在 {name} 的 PDF/A 中，非扫描页已变为可搜索的图片；请同时保留原件。</translation>
    </message>
    <message>
        <source>The PDF/A of {name} has no password or restrictions, since PDF/A forbids them; store it in a safe place.</source>
        <translation>{name} 的 PDF/A 没有密码和限制，因为 PDF/A 不允许；请妥善保管。</translation>
    </message>
    <message>
        <source>{name} is not a usable template ({reason}); correct it or draw it again.</source>
        <translation>{name} 不是可用的模板（{reason}）；请修正或重新绘制。</translation>
    </message>
    <message>
        <source>{name} was saved by a newer Pagelift; update Pagelift to use this template.</source>
        <translation>{name} 由更新版本的 Pagelift 保存；请更新 Pagelift 后再使用此模板。</translation>
    </message>
    <message>
        <source>{name} is not the form that the template is for, so no values were taken from it; if it is, scan it again or draw the template on a clean copy.</source>
        <translation>{name} 不是该模板对应的表单，因此未从中提取任何值；如果确是该表单，请重新扫描，或在一份清晰的表单上绘制模板。</translation>
    </message>
    <message>
        <source>{name} has only blank pages; check which side was scanned.</source>
        <translation>{name} 只有空白页；请检查扫描的是哪一面。</translation>
    </message>
    <message>
        <source>Pages of {name} that were left out as blank: {pages}.</source>
        <translation>{name} 中因空白而略去的页：{pages}。</translation>
    </message>
    <message>
        <source>Pages of {name} that were left out as separator sheets: {pages}.</source>
        <translation>{name} 中作为分隔页略去的页：{pages}。</translation>
    </message>
    <message>
        <source>Doubtful values in {name}: {columns}; check them against the scan.</source>
        <translation>{name} 中有存疑的值：{columns}；请对照扫描件核对。</translation>
    </message>
    <message>
        <source>A name has no part called “{part}”; choose from {known}.</source>
        <translation>名称中没有“{part}”这一项；请从 {known} 中选择。</translation>
    </message>
    <message>
        <source>The name “{pattern}” needs at least one part, and a pair of braces around each; choose from {known}.</source>
        <translation>名称“{pattern}”至少要有一项，且每项都要用一对花括号括起；请从 {known} 中选择。</translation>
    </message>
    <message>
        <source>That name would be too long for Windows; use fewer folders and words.</source>
        <translation>该名称对 Windows 来说太长；请减少文件夹和文字。</translation>
    </message>
    <message>
        <source>Doubtful in {name}: {parts}; it was filed as “{path}”, so check it there.</source>
        <translation>{name} 中存疑：{parts}；已归档为“{path}”，请在那里核对。</translation>
    </message>
    <message>
        <source>Left out of the name of {name}, as it may give away what is blacked out: {parts}; it was filed as “{path}”, so name it yourself.</source>
        <translation>以下各项可能泄露已涂黑的内容，因此未用于 {name} 的名称：{parts}；已归档为“{path}”，请自行命名。</translation>
    </message>
    <message>
        <source>{name} was read only in part and filed as “{path}”; scan it again.</source>
        <translation>{name} 只识别了一部分，已归档为“{path}”；请重新扫描。</translation>
    </message>
    <message>
        <source>No line items were found in {name}; enter them from the scan.</source>
        <translation>{name} 中未找到明细行；请对照扫描件录入。</translation>
    </message>
    <message>
        <source>The line items of {name} add up to {sum}, which is neither its net nor its total; look for a missing or misread item on the scan.</source>
        <translation>{name} 的明细行合计为 {sum}，与其不含税金额和总额都不符；请在扫描件上查找遗漏或识别有误的明细。</translation>
    </message>
    <message>
        <source>No total was found in {name} to check its line items against; compare them with the scan.</source>
        <translation>{name} 中未找到可用于核对明细行的总额；请对照扫描件核对。</translation>
    </message>
    <message>
        <source>Line items of {name} that may be wrong: {items}; check them against the scan.</source>
        <translation>{name} 中可能有误的明细行：{items}；请对照扫描件核对。</translation>
    </message>
    <message>
        <source>No tables were found in {name}; save it as text instead.</source>
        <translation>在 {name} 中未找到表格；请改存为文本。</translation>
    </message>
    <message>
        <source>{name} does not name its currency, so the file says XXX; choose the currency in the window, or in the program that imports it.</source>
        <translation>{name} 未注明币种，因此文件中写的是 XXX；请在窗口中或在导入它的程序中选择币种。</translation>
    </message>
    <message>
        <source>Places in {name} that look like writing but were not read: {count} (the first is on page {page}); the window shows them.</source>
        <translation>{name} 中有 {count} 处像是文字却未能识别（第一处在第 {page} 页）；可在窗口中查看。</translation>
    </message>
    <message>
        <source>Doubtful cells in {name}: {count} (amounts: {amounts}); check them against the scan.</source>
        <translation>{name} 中有 {count} 个可疑单元格（其中金额 {amounts} 个）；请对照扫描件核对。</translation>
    </message>
    <message>
        <source>Tables in {name} whose rows or columns may be wrong: {count}; check them against the scan.</source>
        <translation>{name} 中有 {count} 个表格的行或列可能有误；请对照扫描件核对。</translation>
    </message>
    <message>
        <source>{name} has {count} pages, so a front or a back is missing and they cannot be paired; add the missing side, or leave out the spare one.</source>
        <translation>{name} 共有 {count} 页，缺少一个正面或背面，无法配对；请补上缺少的一面，或去掉多余的一页。</translation>
    </message>
    <message>
        <source>Scanning needs SANE, which is not installed; on Debian or Ubuntu, install the package libsane1.</source>
        <translation>扫描需要 SANE，但尚未安装；在 Debian 或 Ubuntu 上请安装 libsane1 软件包。</translation>
    </message>
    <message>
        <source>Another scan is using {path}; wait for it, or choose another folder.</source>
        <translation>另一个扫描任务正在使用 {path}；请等待它完成，或选择其他文件夹。</translation>
    </message>
    <message>
        <source>{name} cannot be reached; check that it is switched on and connected.</source>
        <translation>无法连接 {name}；请检查它是否已开机并连接。</translation>
    </message>
    <message>
        <source>{name} is busy; wait until it has finished, or close the program that is using it.</source>
        <translation>{name} 正忙；请等待它完成，或关闭正在使用它的程序。</translation>
    </message>
    <message>
        <source>{name} has no paper in its feeder; put the sheets in.</source>
        <translation>{name} 的进纸器中没有纸；请放入纸张。</translation>
    </message>
    <message>
        <source>{name} has a paper jam; clear it, and put back the sheets that were not scanned.</source>
        <translation>{name} 卡纸了；请清除卡纸，并放回尚未扫描的纸张。</translation>
    </message>
    <message>
        <source>{name} has its cover open; close it.</source>
        <translation>{name} 的盖板未关；请合上盖板。</translation>
    </message>
    <message>
        <source>{name} could not scan ({reason}); switch it off and on, and try again.</source>
        <translation>{name} 无法扫描（{reason}）；请重启它后再试。</translation>
    </message>
    <message>
        <source>The {backend} backend cannot run here ({reason}); use auto, or see “pagelift doctor”.</source>
        <translation>{backend} 后端无法在此运行（{reason}）；请使用 auto，或查看“pagelift doctor”。</translation>
    </message>
    <message>
        <source>There is no device {device}; “pagelift doctor” lists the devices.</source>
        <translation>没有编号为 {device} 的设备；“pagelift doctor”可列出设备。</translation>
    </message>
    <message>
        <source>The provider {provider} is not installed; install it or choose one of {installed}.</source>
        <translation>未安装提供程序 {provider}；请安装它，或从 {installed} 中选择。</translation>
    </message>
    <message>
        <source>{device} failed ({reason}); update its driver, or use the auto or cpu backend.</source>
        <translation>{device} 出现故障（{reason}）；请更新其驱动，或使用 auto 或 cpu 后端。</translation>
    </message>
    <message>
        <source>{device} failed ({reason}), so pages are read on the processor from now on; nothing was lost.</source>
        <translation>{device} 出现故障（{reason}），此后将用处理器识别；没有丢失任何内容。</translation>
    </message>
    <message>
        <source>{name} cannot be opened ({reason}); check that you have permission and that no other program is using it.</source>
        <translation>无法打开 {name}（{reason}）；请确认您有读取权限，且没有其他程序正在使用它。</translation>
    </message>
    <message>
        <source>{name} is not a PDF or a supported picture; save it as PDF, PNG, JPEG or TIFF.</source>
        <translation>{name} 不是 Pagelift 支持的 PDF 或图片；请另存为 PDF、PNG、JPEG 或 TIFF。</translation>
    </message>
    <message>
        <source>{name} is damaged or incomplete; scan, copy or download it again.</source>
        <translation>{name} 已损坏或不完整；请重新扫描、复制或下载。</translation>
    </message>
    <message>
        <source>{name} is locked with a password; enter the password to read it.</source>
        <translation>{name} 已加密；请输入密码后再识别。</translation>
    </message>
    <message>
        <source>{name} contains no PDFs or pictures; choose another folder.</source>
        <translation>{name} 中没有 PDF 或图片；请另选文件夹。</translation>
    </message>
    <message>
        <source>{name} has no PDF or picture attached or inside; to read something else in it, such as the text of an email, save that as a PDF.</source>
        <translation>{name} 的附件或内容中没有 PDF 或图片；如需识别其中的其他内容（如邮件正文），请先将其另存为 PDF。</translation>
    </message>
    <message>
        <source>Files in {container} that were not read, as they are neither PDFs nor pictures: {files}; save any that you need as PDF.</source>
        <translation>{container} 中以下文件既不是 PDF 也不是图片，因此未读取：{files}；如有需要，请将其另存为 PDF。</translation>
    </message>
    <message>
        <source>{name} contains other documents ({count}); read them one by one, as “pagelift.documents_in” lists them.</source>
        <translation>{name} 中包含其他文档（{count} 个）；请按“pagelift.documents_in”列出的路径逐个识别。</translation>
    </message>
    <message>
        <source>{name} was zipped with a password; extract it with that password, and open the files.</source>
        <translation>{name} 压缩时设置了密码；请用该密码解压后再打开其中的文件。</translation>
    </message>
    <message>
        <source>{name} uses a compression method that is not supported; extract it, and open the files.</source>
        <translation>Pagelift 不支持 {name} 的压缩方式；请解压后再打开其中的文件。</translation>
    </message>
    <message>
        <source>{name} is larger than the limit of {limit} MB for an email; save its attachments, and open those.</source>
        <translation>{name} 超过了邮件 {limit} MB 的上限；请保存其附件后再打开。</translation>
    </message>
    <message>
        <source>{name} is larger than the limit of {limit} MB for a zipped or attached file; extract it, and open it.</source>
        <translation>{name} 超过了包内文件 {limit} MB 的上限；请解压后再打开。</translation>
    </message>
    <message>
        <source>{name} would extract to more than the limit of {limit} GB; extract what you need, and open that.</source>
        <translation>{name} 解压后将超过 {limit} GB 的上限；请只解压所需的文件再打开。</translation>
    </message>
    <message>
        <source>{name} contains more than the limit of {limit} files; extract it, and open the folder.</source>
        <translation>{name} 中的文件超过了 {limit} 个的上限；请解压后打开该文件夹。</translation>
    </message>
    <message>
        <source>{name} has emails or ZIP files inside one another, more than the limit of {limit} deep; extract it, and open the files.</source>
        <translation>{name} 中的邮件或 ZIP 嵌套超过了 {limit} 层的上限；请解压后再打开其中的文件。</translation>
    </message>
    <message>
        <source>{name} is not a Word document, despite its name; open it in the program that made it, and save it as .docx or PDF.</source>
        <translation>{name} 的名称像 Word 文档，但实际不是；请用生成它的程序打开，并另存为 .docx 或 PDF。</translation>
    </message>
    <message>
        <source>{name} is in an older format, such as .doc or RTF; open it in Word, and save it as .docx or PDF.</source>
        <translation>{name} 是 .doc 或 RTF 等旧格式；请用 Word 打开，并另存为 .docx 或 PDF。</translation>
    </message>
    <message>
        <source>{name} is protected with a password; open it in Word, and save a copy without the password.</source>
        <translation>{name} 设有密码；请用 Word 打开，并另存一份没有密码的副本。</translation>
    </message>
    <message>
        <source>{name} is damaged or incomplete; copy or download it again, or open it in Word and save it again.</source>
        <translation>{name} 已损坏或不完整；请重新复制或下载，或用 Word 打开后重新保存。</translation>
    </message>
    <message>
        <source>{name} is too long or too intricate to compare; save the part that you need as a Word file or a PDF of its own.</source>
        <translation>{name} 过长或过于复杂，无法比较；请将所需部分单独另存为 Word 文件或 PDF。</translation>
    </message>
    <message>
        <source>{name} has text from another file inside it that only Word can show; open it in Word, and save it again.</source>
        <translation>{name} 含有来自其他文件、只有 Word 才能显示的文字；请用 Word 打开后重新保存。</translation>
    </message>
    <message>
        <source>Windows could not load {library}, which needs Microsoft’s Visual C++ runtime; install the latest from https://aka.ms/vs/17/release/vc_redist.x64.exe and start Pagelift again.</source>
        <translation>Windows 无法加载 {library}，它需要 Microsoft Visual C++ 运行库；请从 https://aka.ms/vs/17/release/vc_redist.x64.exe 安装最新版本，然后重新启动 Pagelift。</translation>
    </message>
    <message>
        <source>{path} could not be written ({reason}); check that you have permission and enough disk space, or choose another folder.</source>
        <translation>无法写入 {path}（{reason}）；请检查是否有写入权限和足够的空间，或另选一个文件夹。</translation>
    </message>
    <message>
        <source>{path} already existed and may contain your own changes, so it was kept as {aside}.</source>
        <translation>{path} 已经存在，可能含有新结果中没有的内容，因此已保留为 {aside}。</translation>
    </message>
    <message>
        <source>{path} already existed, so it was kept as {aside}; nothing is blacked out in that file, so do not share it.</source>
        <translation>{path} 已经存在，因此已保留为 {aside}，其中的内容未经涂黑；请勿转交该文件。</translation>
    </message>
    <message>
        <source>{path} is not part of the new result, and was left as it is because it may contain your own changes.</source>
        <translation>{path} 不属于新结果；其中可能有您自己的内容，因此未作改动。</translation>
    </message>
    <message>
        <source>Your work could not be saved in {path} ({reason}), so keep this window open; free some space, or use “Save a Copy”.</source>
        <translation>您的工作未能保存到 {path}（{reason}），在保存成功之前会保留在此窗口中；请腾出空间，或使用“保存副本”。</translation>
    </message>
    <message>
        <source>The stored results were damaged, so check your corrections: everything readable was recovered, and the old file is kept as {path}.</source>
        <translation>已存储的结果已损坏，请检查您的更正：能读出的内容均已转存，旧文件保留为 {path}。</translation>
    </message>
    <message>
        <source>{name} may have corrections in {path}, which cannot be opened ({reason}); check that the folder can be written and has space, and try again.</source>
        <translation>{name} 的更正可能保存在 {path} 中，但该文件无法打开（{reason}）；请确认文件夹可写且空间充足，然后重试。</translation>
    </message>
    <message>
        <source>{name} is not a PDF, a Word file or a supported picture; save it as PDF or DOCX.</source>
        <translation>{name} 不是 PDF、Word 文件或受支持的图片；请另存为 PDF 或 DOCX。</translation>
    </message>
    <message>
        <source>{name} contains several documents; name the one to compare, as in “{path}”.</source>
        <translation>{name} 含有多份文档；请指明要比较的那一份，例如“{path}”。</translation>
    </message>
    <message>
        <source>{name} is damaged or incomplete and was left as it is; ask for the copy again.</source>
        <translation>{name} 已损坏或不完整，未作改动；请重新索取副本。</translation>
    </message>
    <message>
        <source>The sum brought forward on page {pages} of {name} is not the one carried from the page before; check whether a page is missing or out of order, or a figure misread.</source>
        <translation>{name} 第 {pages} 页的承前页金额与上一页的过次页金额不符；请检查是否缺页、页序有误或数字识别有误。</translation>
    </message>
    <message>
        <source>The pictures of {name} are missing from the Word file, because the original is gone or has changed; open the original and export again.</source>
        <translation>由于原件已不存在或已更改，Word 文件中缺少 {name} 的图片；如需图片，请打开原件后重新导出。</translation>
    </message>
    <message>
        <source>The tags that guide screen readers through {name} do not carry over to this PDF; keep the original for those who need them.</source>
        <translation>{name} 中供屏幕阅读器使用的标签不会保留在此 PDF 中；请为有需要的人保留原件。</translation>
    </message>
    <message>
        <source>In {name}, these are similar but were not blacked out (page in brackets): {places}; add them to the text to black out if needed.</source>
        <translation>在 {name} 中，以下内容相似但未涂黑（括号内为页码）：{places}。如需去除，请一并指定。</translation>
    </message>
    <message>
        <source>{name} has writing on page {pages} that could not be read or searched; check it before you share the result.</source>
        <translation>{name} 第 {pages} 页有无法识别、因而无法搜索的文字；转交结果前请先查看。</translation>
    </message>
    <message>
        <source>A result of {name} was not written, because it would still contain “{text}”; black it out wherever it is left, word by word if necessary.</source>
        <translation>{name} 的结果仍会含有“{text}”，因此未写入；请涂黑剩余的各处，必要时逐词涂黑。</translation>
    </message>
    <message>
        <source>The PDF/A of {name} does not include its attachments; keep the original too.</source>
        <translation>{name} 的 PDF/A 不含原有的附件；请同时保留原件。</translation>
    </message>
    <message>
        <source>The PDF/A of {name} does not include its comments or links; keep the original too.</source>
        <translation>{name} 的 PDF/A 不包含其批注和链接；请同时保留原件。</translation>
    </message>
    <message>
        <source>{name} could not be printed; check the printer, or choose another one.</source>
        <translation>打印机未接收 {name}；请检查打印机或另选一台。</translation>
    </message>
    <message>
        <source>{name} looks different from the first page of the batch, so one of them may not match the template; check the values of both.</source>
        <translation>{name} 与本批的第一页不同，两者之一可能不是模板对应的表单；请核对两者的值。</translation>
    </message>
    <message>
        <source>{name} contains more than one form, and only the first was used; split it to get them all.</source>
        <translation>{name} 含有多份表单，只使用了第一份；请拆分以获取全部。</translation>
    </message>
    <message>
        <source>{path} seems to be the same invoice as {first}; make sure that it is not counted twice.</source>
        <translation>{path} 与 {first} 似乎是同一张发票；请注意不要重复计算。</translation>
    </message>
    <message>
        <source>The name “{pattern}” must stay inside the folder for the results; remove any drive letter, “..”, double slash, or slash at the start or end.</source>
        <translation>名称“{pattern}”必须位于结果文件夹之内；请去掉盘符、“..”以及首尾或连续的斜杠。</translation>
    </message>
    <message>
        <source>A file name cannot contain “{character}”; remove it.</source>
        <translation>有些系统不允许文件名中含有“{character}”；请去掉它。</translation>
    </message>
    <message>
        <source>The file extension is added automatically; remove it from the name “{pattern}”.</source>
        <translation>每个结果都会自动加上其格式的扩展名；请从名称“{pattern}”中去掉扩展名。</translation>
    </message>
    <message>
        <source>Not found in {name}: {parts}; it was filed as “{path}”, so check it there.</source>
        <translation>{name} 中未找到：{parts}；已归档为“{path}”，请在那里查看。</translation>
    </message>
    <message>
        <source>No bank or card transactions were found in {name}; save its tables instead.</source>
        <translation>在 {name} 中没有找到银行或信用卡对账单的交易；请改为保存其中的表格。</translation>
    </message>
    <message>
        <source>{name} does not balance: the opening balance plus the transactions differs from the closing balance by {difference}; check the marked transactions against the scan.</source>
        <translation>{name} 不平衡：期初余额加上各笔交易与期末余额相差 {difference}；请对照扫描件核对有标记的交易。</translation>
    </message>
    <message>
        <source>A page of {name} seems to be missing before page {page}, so transactions are missing too; scan it and insert it.</source>
        <translation>{name} 在第 {page} 页之前似乎缺了一页，因此也缺少交易；请扫描该页并插入。</translation>
    </message>
    <message>
        <source>The end of {name} seems to be missing after page {page}, so transactions are missing too; scan the rest and add it.</source>
        <translation>{name} 在第 {page} 页之后似乎缺了结尾，因此也缺少交易；请扫描其余页面并添加。</translation>
    </message>
    <message>
        <source>Page {page} of {name} repeats page {first}, so its transactions were counted once; delete it.</source>
        <translation>{name} 的第 {page} 页与第 {first} 页重复，其交易只计入一次；请删除该页。</translation>
    </message>
    <message>
        <source>The pages of {name} are out of order; its transactions are listed in the page order {pages}.</source>
        <translation>{name} 的页面顺序有误；交易已按 {pages} 的页序计入。</translation>
    </message>
    <message>
        <source>{name} lacks an opening or a closing balance to check its transactions against; compare them with the scan.</source>
        <translation>{name} 缺少可用于核对交易的期初或期末余额；请对照扫描件核对。</translation>
    </message>
    <message>
        <source>Some transactions of {name} have no full date, which this format needs; correct the dates in the window, or save it as CSV.</source>
        <translation>{name} 中有交易没有完整日期，而此格式需要完整日期；请在窗口中更正日期，或保存为 CSV。</translation>
    </message>
    <message>
        <source>{name} does not name its account, so the file says UNKNOWN; type the account in the window, or choose it in the program that imports it.</source>
        <translation>{name} 未注明账号，因此文件中写的是 UNKNOWN；请在窗口中输入账号，或在导入它的程序中选择账户。</translation>
    </message>
    <message>
        <source>The file&apos;s balances are made up, as if {name} began at 0; type the real ones in the window, or ignore them in the program that imports it.</source>
        <translation>文件中的余额是按 {name} 从 0 开始推算的；请在窗口中输入实际余额，或在导入它的程序中忽略这些余额。</translation>
    </message>
    <message>
        <source>Transactions in {name} that may be wrong: {count}; check them against the scan.</source>
        <translation>{name} 中可能有误的交易：{count} 笔；请对照扫描件核对。</translation>
    </message>
    <message>
        <source>You chose {count} of the {total} pages of {name}, and an odd count cannot be paired; choose as many backs as fronts.</source>
        <translation>您在 {name} 的 {total} 页中选择了 {count} 页，奇数页无法配对；请选择同样多的正面和背面。</translation>
    </message>
    <message>
        <source>The counts differ (fronts: {fronts}, backs: {backs}), so the pages stay as they were scanned; check whether two sheets went through together.</source>
        <translation>数量不一致（正面：{fronts}，背面：{backs}），因此页面保持扫描时的顺序；请查看是否有两张纸同时进纸。</translation>
    </message>
    <message>
        <source>No scanner was found; check that it is plugged in and switched on, or search the network.</source>
        <translation>未找到扫描仪；请检查它是否已连接并开机，或在网络上查找。</translation>
    </message>
    <message>
        <source>The search for scanners failed ({reason}); switch the scanner off and on, and search again.</source>
        <translation>查找扫描仪失败（{reason}）；请重启扫描仪后重新查找。</translation>
    </message>
    <message>
        <source>You do not have permission to use {name}; ask your IT administrator to allow it.</source>
        <translation>此账户无权使用 {name}；请联系这台电脑的管理员开通权限。</translation>
    </message>
    <message>
        <source>Only the front of the last sheet was scanned; if you put that sheet back, delete {name}, or you will have it twice.</source>
        <translation>最后一张纸只扫描了正面；如果把它放回重扫，请删除 {name}，否则该页会重复。</translation>
    </message>
    <message>
        <source>{name} has no flatbed; scan from its feeder.</source>
        <translation>{name} 没有平板；请从进纸器扫描。</translation>
    </message>
    <message>
        <source>{name} has no feeder; scan from its flatbed.</source>
        <translation>{name} 没有进纸器；请从平板扫描。</translation>
    </message>
    <message>
        <source>{name} cannot scan both sides at once; scan the fronts and then the backs, and collate them.</source>
        <translation>{name} 不能同时扫描两面；请先扫描正面，再扫描背面，然后交错合并。</translation>
    </message>
    <message>
        <source>The driver of {name} crashed or stopped responding; switch the scanner off and on, and try again.</source>
        <translation>{name} 的驱动程序崩溃或停止响应；请重启扫描仪后再试。</translation>
    </message>
    <message>
        <source>The formula reader (the end-to-end model) is missing or damaged; “pagelift models fetch end-to-end” downloads it.</source>
        <translation>公式识别器（端到端模型）缺失或已损坏；可用“pagelift models fetch end-to-end”下载。</translation>
    </message>
    <message>
        <source>Reading with the built-in models; “pagelift models fetch” adds Chinese and Japanese, and improves results on poor print.</source>
        <translation>正在使用内置模型识别；运行“pagelift models fetch”后，可识别中文和日文，并对不清晰的文字进行二次识别。</translation>
    </message>
    <message>
        <source>Nothing could be read in that part of {name}; draw the box around all of it.</source>
        <translation>在 {name} 的这一部分中未能识别出内容；请把框画得完整一些。</translation>
    </message>
    <message>
        <source>The recognition files are missing or damaged; “pagelift models fetch” downloads them.</source>
        <translation>识别文件缺失或已损坏；可用“pagelift models fetch”下载。</translation>
    </message>
    <message>
        <source>Several workers need Dask; “pip install pagelift[cluster]” installs it.</source>
        <translation>使用多个工作进程需要 Dask；运行“pip install pagelift[cluster]”即可安装。</translation>
    </message>
    <message>
        <source>The cluster at {address} cannot be used ({reason}); check that its scheduler and workers run, and have this version of Pagelift.</source>
        <translation>无法使用位于 {address} 的集群（{reason}）；请确认其调度器和工作进程正在运行，并且装有此版本的 Pagelift。</translation>
    </message>
    <message>
        <source>Nothing was sent, because {address} needs TLS certificates and none are set; name them in Dask&apos;s settings, as the manual says under “On your cluster”.</source>
        <translation>未发送任何内容，因为 {address} 需要 TLS 证书，而您尚未设置；请按手册中“On your cluster”一节在 Dask 的设置中指定证书。</translation>
    </message>
    <message>
        <source>Nothing was sent, because documents and passwords would travel to {address} unencrypted; use a tls:// cluster, or add --allow-unencrypted if you trust the network.</source>
        <translation>未发送任何内容，因为文档和密码将以未加密的方式传到 {address}；请使用 tls:// 集群，或在信任该网络时加上 --allow-unencrypted。</translation>
    </message>
    <message>
        <source>A worker of the cluster lacks model files; run “pagelift models fetch” on each, also for any language or backend that you named.</source>
        <translation>集群中有工作进程缺少模型文件；请在每台机器上运行“pagelift models fetch”，您指定的语言或后端也需要下载。</translation>
    </message>
    <message>
        <source>{name} seems to have text in a language that is not installed ({languages}), so that text is missing or wrong; “pagelift models fetch language {codes}” downloads what is needed ({size} MB).</source>
        <translation>{name} 中似乎有尚未安装的语言（{languages}）的文字，这些文字缺失或有误；运行“pagelift models fetch language {codes}”可下载所需文件（{size} MB）。</translation>
    </message>
    <message>
        <source>The recognition files are missing, and HF_HUB_OFFLINE forbids downloading them.</source>
        <translation>缺少识别文件，而 HF_HUB_OFFLINE 禁止下载。</translation>
    </message>
    <message>
        <source>The recognition files could not be downloaded from {host} ({reason}).</source>
        <translation>无法从 {host} 下载识别文件（{reason}）。</translation>
    </message>
    <message>
        <source>What {host} sent for {file} is not the expected file, so it was discarded.</source>
        <translation>{host} 发来的 {file} 与预期不符，已丢弃。</translation>
    </message>
    <message>
        <source>{host} is busy and asks for a pause; the download continues in {seconds} s.</source>
        <translation>{host} 繁忙，要求稍候；下载将在 {seconds} 秒后继续。</translation>
    </message>
    <message>
        <source>{host} allows no more downloads for now; try again after {time}.</source>
        <translation>{host} 暂时不允许继续下载；请在 {time} 之后重试。</translation>
    </message>
    <message>
        <source>{folder} lacks {count} of the recognition files.</source>
        <translation>{folder} 中缺少 {count} 个识别文件。</translation>
    </message>
    <message>
        <source>No text was found in {name}.</source>
        <translation>在 {name} 中未找到文字。</translation>
    </message>
    <message>
        <source>{name} was read poorly: it may be blurred, faint or handwritten, so check the text against the scan.</source>
        <translation>{name} 的识别效果较差：可能模糊、太淡或是手写的，请对照扫描件核对文字。</translation>
    </message>
    <message>
        <source>{name} has text in an alphabet that Pagelift cannot read with the installed languages; that text is missing or wrong, so check it against the scan.</source>
        <translation>{name} 中有已安装的语言都不使用的文字，这些文字缺失或有误，请对照扫描件核对。</translation>
    </message>
    <message>
        <source>{name} has a column of amounts that is in no table, so a spreadsheet would lack it; in the window, use Read Area as Table on it.</source>
        <translation>{name} 中有一列金额不属于任何表格，导出的电子表格将缺少这些金额；请在窗口中使用“将区域识别为表格”。</translation>
    </message>
    <message>
        <source>Reading {name} stopped early and some text may be missing; check it against the scan.</source>
        <translation>{name} 的识别中途中断，可能缺少一些文字；请对照扫描件核对。</translation>
    </message>
    <message>
        <source>A language that {name} needs could not be loaded, so that text is missing or wrong; install Pagelift again, and read the file again.</source>
        <translation>无法加载 {name} 所需的一种语言，因此这部分文字缺失或有误；请重新安装 Pagelift，然后重新识别该文件。</translation>
    </message>
    <message>
        <source>{name} is partly damaged and some text may be missing; copy or scan it again.</source>
        <translation>{name} 部分损坏，可能缺少一些文字；请重新复制或扫描。</translation>
    </message>
    <message>
        <source>{name} (page {page})</source>
        <translation>{name}（第 {page} 页）</translation>
    </message>
</context>
<context>
    <name>ProjectSaver</name>
    <message>
        <source>{name} (reviewed)</source>
        <translation>{name}（已校对）</translation>
    </message>
    <message>
        <source>Save a Copy</source>
        <translation>保存副本</translation>
    </message>
    <message>
        <source>A copy contains the original scan, so blacked-out text can still be seen in it. To share the document, export it instead.</source>
        <translation>副本包含原始扫描件，其中有您涂黑的全部内容。如要把文档交给他人，请改用导出。</translation>
    </message>
    <message>
        <source>The scan in the copy stays protected, but its text can be read without the password.</source>
        <translation>副本中的扫描件仍受保护，但其中的文字无需密码即可读取。</translation>
    </message>
</context>
<context>
    <name>Proofreader</name>
    <message>
        <source>Check Table</source>
        <translation>核对表格</translation>
    </message>
    <message>
        <source>Typing</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>Checking begins as soon as this page is read.</source>
        <translation>本页识别完成后将立即开始核对。</translation>
    </message>
    <message>
        <source>No doubtful words so far; pages are still being read.</source>
        <translation>目前没有可疑字词；仍有页面正在识别。</translation>
    </message>
    <message>
        <source>No doubtful amounts are left in this document.</source>
        <translation>此文档中已没有可疑金额。</translation>
    </message>
    <message>
        <source>No doubtful words are left in this document.</source>
        <translation>本文档中已没有可疑字词。</translation>
    </message>
    <message>
        <source>This could not be read. Type it, or press Enter if it is not text.</source>
        <translation>此处未被识别。请输入文字；若不是文字，按 Enter。</translation>
    </message>
    <message>
        <source>Enter: accept and continue · F8: skip · Esc: close</source>
        <translation>Enter 确认并继续 · F8 跳过 · Esc 关闭</translation>
    </message>
    <message>
        <source>Enter: accept · Esc: cancel</source>
        <translation>Enter 确认 · Esc 取消</translation>
    </message>
</context>
<context>
    <name>ReadingTab</name>
    <message>
        <source>Detect automatically</source>
        <translation>自动检测</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Use a dictionary to decide unclear letters</source>
        <translation>用词典判断不清楚的字母</translation>
    </message>
    <message>
        <source>Ignore existing PDF text</source>
        <translation>忽略 PDF 中已有的文字</translation>
    </message>
    <message>
        <source>Find paragraphs, columns and tables</source>
        <translation>识别段落、分栏和表格</translation>
    </message>
    <message>
        <source>Quality:</source>
        <translation>质量：</translation>
    </message>
    <message>
        <source>Language:</source>
        <translation>语言：</translation>
    </message>
    <message>
        <source>Second language:</source>
        <translation>第二语言：</translation>
    </message>
</context>
<context>
    <name>RedactionDialog</name>
    <message>
        <source>Find and Black Out</source>
        <translation>查找并涂黑</translation>
    </message>
    <message>
        <source>Black Out</source>
        <translation>涂黑</translation>
    </message>
    <message>
        <source>Found</source>
        <translation>找到的内容</translation>
    </message>
    <message>
        <source>Page</source>
        <translation>页</translation>
    </message>
    <message>
        <source>Match</source>
        <translation>匹配程度</translation>
    </message>
    <message>
        <source>&amp;Text:</source>
        <translation>文字(&amp;T)：</translation>
    </message>
    <message>
        <source>Names or numbers, separated by semicolons (;)</source>
        <translation>姓名或号码，用分号 (;) 分隔</translation>
    </message>
    <message>
        <source>&amp;IBANs</source>
        <translation>国际银行账号(&amp;I)</translation>
    </message>
    <message>
        <source>&amp;Email addresses</source>
        <translation>电子邮件地址(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Phone numbers</source>
        <translation>电话号码(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Only in exports: my document keeps the words</source>
        <translation>仅在导出时：我的文档保留这些文字(&amp;O)</translation>
    </message>
    <message>
        <source>In my &amp;document too: Pagelift forgets the words</source>
        <translation>也在我的文档中：Pagelift 会忘记这些文字(&amp;D)</translation>
    </message>
    <message>
        <source>Matches</source>
        <translation>匹配项</translation>
    </message>
    <message>
        <source>Context</source>
        <translation>上下文</translation>
    </message>
    <message>
        <source>Also find:</source>
        <translation>同时查找：</translation>
    </message>
    <message>
        <source>Black out:</source>
        <translation>涂黑：</translation>
    </message>
    <message>
        <source>Exact</source>
        <translation>完全一致</translation>
    </message>
    <message>
        <source>Probably misread</source>
        <translation>可能识别有误</translation>
    </message>
    <message>
        <source>Similar</source>
        <translation>相似</translation>
    </message>
    <message>
        <source>Signatures, handwriting and pictures are not searched.</source>
        <translation>不会搜索签名、手写内容和图片。</translation>
    </message>
    <message>
        <source>Page {pages} has writing that could not be read.</source>
        <translation>第 {pages} 页有未识别的字迹。</translation>
    </message>
    <message>
        <source>Check the pages before you share them.</source>
        <translation>交给他人之前请查看各页。</translation>
    </message>
    <message>
        <source>{count} of {total} matches are ticked.</source>
        <translation>共 {total} 处，已勾选 {count} 处。</translation>
    </message>
    <message>
        <source>Searching…</source>
        <translation>正在搜索…</translation>
    </message>
</context>
<context>
    <name>RedactionTool</name>
    <message>
        <source>The search will begin as soon as every page is read.</source>
        <translation>所有页面识别完成后将开始搜索。</translation>
    </message>
    <message>
        <source>Box {number} of {count}. Delete removes it.</source>
        <translation>第 {number} 个框，共 {count} 个。按 Delete 可移除。</translation>
    </message>
    <message>
        <source>Black Out</source>
        <translation>涂黑</translation>
    </message>
    <message>
        <source>This document has no grey boxes.</source>
        <translation>此文档没有灰框。</translation>
    </message>
    <message>
        <source>Remove Box</source>
        <translation>移除涂黑框</translation>
    </message>
    <message>
        <source>Exports will be blacked out. Pages with new grey boxes: {count}.</source>
        <translation>导出时将涂黑。新增灰框的页数：{count}。</translation>
    </message>
    <message>
        <source>Blacked out. Pages changed: {count}.</source>
        <translation>已涂黑，涉及 {count} 页。</translation>
    </message>
</context>
<context>
    <name>RegionTool</name>
    <message>
        <source>Read Area</source>
        <translation>识别区域</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Reading the area…</source>
        <translation>正在识别该区域…</translation>
    </message>
</context>
<context>
    <name>Replacer</name>
    <message>
        <source>Replacements made: {count}.</source>
        <translation>已替换 {count} 处。</translation>
    </message>
    <message>
        <source>Nothing was replaced on the pages that are not read yet ({count}).</source>
        <translation>尚未识别的页面（{count} 页）未作替换。</translation>
    </message>
    <message>
        <source>Replace</source>
        <translation>替换</translation>
    </message>
    <message>
        <source>Words accepted: {count}.</source>
        <translation>已接受 {count} 处。</translation>
    </message>
    <message>
        <source>Words corrected: {count}.</source>
        <translation>已更正 {count} 处。</translation>
    </message>
    <message>
        <source>Correct Everywhere</source>
        <translation>全部更正</translation>
    </message>
</context>
<context>
    <name>Rereader</name>
    <message>
        <source>This uses the formula reader, which is slow. It will take about {time}.</source>
        <translation>此操作使用公式识别器，速度较慢，大约需要 {time}。</translation>
    </message>
    <message>
        <source>It needs a one-time download of {size} MB from {host}.</source>
        <translation>需要先从 {host} 下载（{size} MB），只需一次。</translation>
    </message>
    <message>
        <source>The new text will replace your corrections.</source>
        <translation>它的识别结果将取代您在该处的更正。</translation>
    </message>
    <message>
        <source>Read</source>
        <translation>识别</translation>
    </message>
    <message>
        <source>Reading again replaces your corrections on page {pages}. Undo brings them back while the document stays open.</source>
        <translation>重新识别将取代您在第 {pages} 页的更正。只要文档未关闭，即可通过撤销恢复。</translation>
    </message>
    <message>
        <source>Read Again</source>
        <translation>重新识别</translation>
    </message>
</context>
<context>
    <name>ResultView</name>
    <message>
        <source>{count} differences</source>
        <translation>{count} 处差异</translation>
    </message>
    <message>
        <source>1 difference</source>
        <translation>1 处差异</translation>
    </message>
    <message>
        <source>Every difference is dismissed</source>
        <translation>所有差异均已忽略</translation>
    </message>
    <message>
        <source>Not everything could be compared</source>
        <translation>有些内容未能比较</translation>
    </message>
    <message>
        <source>No differences in the text</source>
        <translation>文字没有差异</translation>
    </message>
    <message>
        <source>Doubtful: {count}</source>
        <translation>可疑：{count} 处</translation>
    </message>
    <message>
        <source>Pen marks: {count}</source>
        <translation>笔迹：{count} 处</translation>
    </message>
    <message>
        <source>Dismissed: {count}</source>
        <translation>已忽略：{count} 处</translation>
    </message>
    <message>
        <source>F8 goes to the next one.</source>
        <translation>按 F8 转到下一处。</translation>
    </message>
</context>
<context>
    <name>ResultsTab</name>
    <message>
        <source>Keep line breaks</source>
        <translation>保留换行</translation>
    </message>
    <message>
        <source>Keep the original layout</source>
        <translation>保留原件的版式</translation>
    </message>
    <message>
        <source>Join tables that continue on the next page</source>
        <translation>合并跨页的表格</translation>
    </message>
    <message>
        <source>Text:</source>
        <translation>文本：</translation>
    </message>
    <message>
        <source>Tables:</source>
        <translation>表格：</translation>
    </message>
    <message>
        <source>CSV separator:</source>
        <translation>CSV 分隔符：</translation>
    </message>
</context>
<context>
    <name>ReviewTools</name>
    <message>
        <source>Drag around text to make it a table. Drag a line to move it; click in the green strip above or beside a table to add one.</source>
        <translation>框选文字可将其变为表格。拖动线条可移动它；点击表格上方或左侧的绿色条带可添加线条。</translation>
    </message>
    <message>
        <source>Drag on the page to draw a box, or Shift+drag to select several. Tab goes to the next box, the arrow keys move it, and Enter edits its text.</source>
        <translation>在纸面上拖动可绘制文本框；按住 Shift 拖动可多选。Tab 切换到下一个框，方向键移动，Enter 编辑文字。</translation>
    </message>
    <message>
        <source>Drag around each area that a batch should read or ignore. Double-click an area to rename it.</source>
        <translation>框选批量识别时要读取或忽略的位置。双击可重命名。</translation>
    </message>
    <message>
        <source>To correct a field, select it, then click or drag around its text on the page.</source>
        <translation>选择一个字段，然后单击或框选正确的文字即可更正。</translation>
    </message>
    <message>
        <source>Click a word or drag a box to black it out in every export. Under a grey box your own document keeps the words; under a black one it does not. To remove a box, click it and press Delete.</source>
        <translation>单击一个词或拖出一个框，即可在所有导出中将其涂黑。灰框下的文字仍保留在您自己的文档中，黑框下的则不保留。要移除某个框，请单击它并按 Delete。</translation>
    </message>
    <message>
        <source>Drag around the table.</source>
        <translation>请框选表格。</translation>
    </message>
    <message>
        <source>Drag around the formula.</source>
        <translation>请框选公式。</translation>
    </message>
    <message>
        <source>Mark as Checked</source>
        <translation>标为已校对</translation>
    </message>
</context>
<context>
    <name>Rotator</name>
    <message>
        <source>A rotated page is read again, which replaces your corrections on it. Undo brings them back while the document stays open.</source>
        <translation>旋转后的页面会重新识别，该页的更正将被替换。文档关闭前可用撤销恢复。</translation>
    </message>
    <message>
        <source>Read Again</source>
        <translation>重新识别</translation>
    </message>
    <message>
        <source>Rotate</source>
        <translation>旋转</translation>
    </message>
</context>
<context>
    <name>ScanBanner</name>
    <message>
        <source>Pages recovered from an unfinished scan: {count}.</source>
        <translation>已从未完成的扫描中恢复 {count} 页。</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>完成</translation>
    </message>
    <message>
        <source>Stopping after this sheet…</source>
        <translation>扫描完这张纸后停止…</translation>
    </message>
    <message>
        <source>Scanning…</source>
        <translation>正在扫描…</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Scanning… Pages so far: {count}.</source>
        <translation>正在扫描… 已扫描 {count} 页。</translation>
    </message>
    <message>
        <source>Pages saved so far: {count}.</source>
        <translation>已扫描 {count} 页，均已保存。</translation>
    </message>
    <message>
        <source>Continue</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Fronts scanned: {count}. Turn the stack over and put it back in the feeder, so that the back of the last sheet is scanned first.</source>
        <translation>已扫描 {count} 个正面。请将整叠纸翻面后放回，使最后一张的背面最先扫描。</translation>
    </message>
    <message>
        <source>Scan More Fronts</source>
        <translation>继续扫描正面</translation>
    </message>
    <message>
        <source>Scan Backs</source>
        <translation>扫描背面</translation>
    </message>
    <message>
        <source>Scan More Backs</source>
        <translation>继续扫描背面</translation>
    </message>
    <message>
        <source>Keep as Scanned</source>
        <translation>保持原样</translation>
    </message>
    <message>
        <source>Try Again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Change Settings…</source>
        <translation>更改设置…</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Scan More</source>
        <translation>继续扫描</translation>
    </message>
    <message>
        <source>Scan Next Page</source>
        <translation>扫描下一页</translation>
    </message>
    <message>
        <source>Pages scanned: {count}.</source>
        <translation>已扫描 {count} 页。</translation>
    </message>
    <message>
        <source>Count Again</source>
        <translation>重新计数</translation>
    </message>
</context>
<context>
    <name>ScanDialog</name>
    <message>
        <source>Scan</source>
        <translation>扫描</translation>
    </message>
    <message>
        <source>Automatic (feeder if it has paper)</source>
        <translation>自动（进纸器有纸时用进纸器）</translation>
    </message>
    <message>
        <source>Flatbed</source>
        <translation>平板</translation>
    </message>
    <message>
        <source>Feeder, one side</source>
        <translation>进纸器，单面</translation>
    </message>
    <message>
        <source>Feeder, both sides</source>
        <translation>进纸器，双面</translation>
    </message>
    <message>
        <source>Scan the &amp;backs afterwards and collate the pages</source>
        <translation>随后扫描背面并合并排序(&amp;B)</translation>
    </message>
    <message>
        <source>Colour</source>
        <translation>彩色</translation>
    </message>
    <message>
        <source>Grey</source>
        <translation>灰度</translation>
    </message>
    <message>
        <source>Black and white</source>
        <translation>黑白</translation>
    </message>
    <message>
        <source>{dpi} dpi (recommended)</source>
        <translation>{dpi} dpi（推荐）</translation>
    </message>
    <message>
        <source>In a new document</source>
        <translation>放入新文档</translation>
    </message>
    <message>
        <source>No scanner was found on the network; if you know its address, enter it.</source>
        <translation>没有扫描仪响应；如果知道它的地址，请直接输入。</translation>
    </message>
    <message>
        <source>Searching the network…</source>
        <translation>正在网络上查找…</translation>
    </message>
    <message>
        <source>Scanner &amp;address (shown on its display or status page):</source>
        <translation>扫描仪地址(&amp;A)（见其显示屏或状态页）：</translation>
    </message>
    <message>
        <source>Searching for scanners…</source>
        <translation>正在查找扫描仪…</translation>
    </message>
    <message>
        <source>No scanner found</source>
        <translation>未找到扫描仪</translation>
    </message>
    <message>
        <source>Search A&amp;gain</source>
        <translation>重新查找(&amp;G)</translation>
    </message>
    <message>
        <source>Search &amp;Network</source>
        <translation>在网络上查找(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Enter Address…</source>
        <translation>输入地址(&amp;E)…</translation>
    </message>
    <message>
        <source>S&amp;ource:</source>
        <translation>来源(&amp;O)：</translation>
    </message>
    <message>
        <source>&amp;Put pages:</source>
        <translation>页面位置(&amp;P)：</translation>
    </message>
    <message>
        <source>After the selected page</source>
        <translation>放在所选页面之后</translation>
    </message>
    <message>
        <source>Network Scanner</source>
        <translation>网络扫描仪</translation>
    </message>
    <message>
        <source>&amp;Scanner:</source>
        <translation>扫描仪(&amp;S)：</translation>
    </message>
    <message>
        <source>&amp;Colour:</source>
        <translation>颜色(&amp;C)：</translation>
    </message>
    <message>
        <source>&amp;Resolution:</source>
        <translation>分辨率(&amp;R)：</translation>
    </message>
</context>
<context>
    <name>ScanNarrator</name>
    <message>
        <source>Page {number} of {count} in {name}.</source>
        <translation>{name} 第 {number} 页，共 {count} 页。</translation>
    </message>
    <message>
        <source>Words: {words}. Tables: {tables}. To check: {doubts}. F6 goes to the text.</source>
        <translation>字词：{words}。表格：{tables}。待核对：{doubts}。按 F6 转到文字。</translation>
    </message>
    <message>
        <source>It has not been read yet.</source>
        <translation>本页尚未识别。</translation>
    </message>
    <message>
        <source>{words} (needs checking)</source>
        <translation>{words}（待核对）</translation>
    </message>
</context>
<context>
    <name>ScanView</name>
    <message>
        <source>Scan</source>
        <translation>扫描件</translation>
    </message>
</context>
<context>
    <name>ScreenCapture</name>
    <message>
        <source>To capture the screen, allow Pagelift under System Settings ▸ Privacy &amp; Security ▸ Screen Recording, then restart it. Or press Control-Shift-Command-4, drag around the text, and paste it here.</source>
        <translation>在“系统设置 ▸ 隐私与安全性 ▸ 屏幕录制”中允许 Pagelift 并重新启动之前，macOS 只让它看到墙纸。也可以按 Control-Shift-Command-4，框选文字后粘贴到这里。</translation>
    </message>
    <message>
        <source>This desktop does not let programs capture the screen. Take a screenshot with its own tool, usually the Print key, copy it, and paste it here.</source>
        <translation>此桌面不允许程序截屏。请用系统自带的工具截图（通常按 Print 键），复制后粘贴到这里。</translation>
    </message>
    <message>
        <source>Paste</source>
        <translation>粘贴</translation>
    </message>
</context>
<context>
    <name>SearchDialog</name>
    <message>
        <source>Search All Documents</source>
        <translation>搜索所有文档</translation>
    </message>
    <message>
        <source>Words, a name or an amount</source>
        <translation>词语、名称或金额</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Pages found: {pages}. Documents: {files}.</source>
        <translation>找到 {pages} 页，共 {files} 个文档。</translation>
    </message>
    <message>
        <source>No document contains all of these words.</source>
        <translation>没有同时包含所有这些词语的文档。</translation>
    </message>
    <message>
        <source>To find an exact phrase, put it in “quotation marks”.</source>
        <translation>要查找完整短语，请加上“引号”。</translation>
    </message>
    <message>
        <source>Preparing the search. Pages left: {count}.</source>
        <translation>正在准备搜索，还剩 {count} 页。</translation>
    </message>
</context>
<context>
    <name>SettingsDialog</name>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Fast: for clean print</source>
        <translation>快速：适合清晰的印刷体</translation>
    </message>
    <message>
        <source>Balanced</source>
        <translation>均衡</translation>
    </message>
    <message>
        <source>Best: slower, for poor scans</source>
        <translation>最佳：较慢，适合质量差的扫描件</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>&amp;Quality:</source>
        <translation>质量(&amp;Q)：</translation>
    </message>
    <message>
        <source>&amp;Read with:</source>
        <translation>识别方式(&amp;R)：</translation>
    </message>
    <message>
        <source>&amp;Device:</source>
        <translation>设备(&amp;D)：</translation>
    </message>
    <message>
        <source>Recognition files:</source>
        <translation>识别文件：</translation>
    </message>
    <message>
        <source>Screen capture:</source>
        <translation>屏幕截图：</translation>
    </message>
    <message>
        <source>Automatic (fastest)</source>
        <translation>自动（最快）</translation>
    </message>
    <message>
        <source>Processor</source>
        <translation>处理器</translation>
    </message>
    <message>
        <source>Graphics card (Vulkan)</source>
        <translation>显卡 (Vulkan)</translation>
    </message>
    <message>
        <source>Formula reader (slow)</source>
        <translation>公式识别器（较慢）</translation>
    </message>
    <message>
        <source>Use system setting</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>Detect automatically</source>
        <translation>自动检测</translation>
    </message>
    <message>
        <source>&amp;Use a dictionary to decide unclear letters</source>
        <translation>用词典判断不清楚的字母(&amp;U)</translation>
    </message>
    <message>
        <source>The language will change when you restart Pagelift.</source>
        <translation>语言将在下次启动时更改。</translation>
    </message>
    <message>
        <source>Test Again</source>
        <translation>重新测试</translation>
    </message>
    <message>
        <source>Documen&amp;t language:</source>
        <translation>文档语言(&amp;T)：</translation>
    </message>
    <message>
        <source>Formula reader:</source>
        <translation>公式识别器：</translation>
    </message>
    <message>
        <source>More languages:</source>
        <translation>更多语言：</translation>
    </message>
    <message>
        <source>T&amp;heme:</source>
        <translation>主题(&amp;H)：</translation>
    </message>
    <message>
        <source>Display &amp;language:</source>
        <translation>界面语言(&amp;L)：</translation>
    </message>
    <message>
        <source>Stored Documents…</source>
        <translation>已存储的文档…</translation>
    </message>
    <message>
        <source>Storage:</source>
        <translation>存储：</translation>
    </message>
    <message>
        <source>Results and corrections</source>
        <translation>识别结果和更正</translation>
    </message>
    <message>
        <source>Installed ({size} MB)</source>
        <translation>已安装（{size} MB）</translation>
    </message>
    <message>
        <source>The files are installed.</source>
        <translation>文件已安装。</translation>
    </message>
    <message>
        <source>Not installed ({size} MB)</source>
        <translation>未安装（{size} MB）</translation>
    </message>
    <message>
        <source>Download</source>
        <translation>下载</translation>
    </message>
    <message>
        <source>Choose Folder…</source>
        <translation>选择文件夹…</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Checking this computer…</source>
        <translation>正在检查这台电脑…</translation>
    </message>
</context>
<context>
    <name>SheetEditor</name>
    <message>
        <source>Edit Summary Sheet</source>
        <translation>更正汇总表</translation>
    </message>
</context>
<context>
    <name>SheetModel</name>
    <message>
        <source>This seems to be the same invoice as {name}.</source>
        <translation>这似乎与 {name} 是同一张发票。</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Needs checking</source>
        <translation>待核对</translation>
    </message>
    <message>
        <source>{name} (duplicate)</source>
        <translation>{name}（重复）</translation>
    </message>
</context>
<context>
    <name>SheetPane</name>
    <message>
        <source>Next Doubtful Value (F8)</source>
        <translation>下一个存疑的值 (F8)</translation>
    </message>
    <message>
        <source>Summary sheet</source>
        <translation>汇总表</translation>
    </message>
    <message>
        <source>Accept (Enter)</source>
        <translation>确认 (Enter)</translation>
    </message>
    <message>
        <source>Set as My Company</source>
        <translation>设为我的公司</translation>
    </message>
    <message>
        <source>To open the file, double-click its name or press Enter.</source>
        <translation>双击名称或按 Enter 可打开该文件。</translation>
    </message>
    <message>
        <source>To correct it, type the value or click it on the scan.</source>
        <translation>如需更正，请直接输入，或在扫描件上指出正确的文字。</translation>
    </message>
    <message>
        <source>Nothing was found. Type the value or click it on the scan.</source>
        <translation>未找到内容。请输入该值，或在扫描件上指出。</translation>
    </message>
    <message>
        <source>To check: {count}</source>
        <translation>待核对：{count}</translation>
    </message>
    <message>
        <source>Duplicates: {count}</source>
        <translation>重复：{count}</translation>
    </message>
    <message>
        <source>Other rows updated from your corrections: {count}</source>
        <translation>根据您的更正而更新的其他行：{count}</translation>
    </message>
    <message>
        <source>Try Again</source>
        <translation>重试</translation>
    </message>
</context>
<context>
    <name>SideBySide</name>
    <message>
        <source>Old: {name}</source>
        <translation>旧：{name}</translation>
    </message>
    <message>
        <source>New: {name}</source>
        <translation>新：{name}</translation>
    </message>
</context>
<context>
    <name>SideCard</name>
    <message>
        <source>Drop a file here</source>
        <translation>将文件拖到此处</translation>
    </message>
</context>
<context>
    <name>SideReader</name>
    <message>
        <source>{name} is no longer open; choose it again.</source>
        <translation>{name} 已关闭；请重新选择。</translation>
    </message>
    <message>
        <source>Reading was stopped before {name}.</source>
        <translation>识别在 {name} 之前已停止。</translation>
    </message>
    <message>
        <source>{name} contains {count} documents; open it, and choose the one to compare.</source>
        <translation>{name} 含有 {count} 份文档；请先打开，再选择要比较的那一份。</translation>
    </message>
</context>
<context>
    <name>StatementPane</name>
    <message>
        <source>this statement</source>
        <translation>此对账单</translation>
    </message>
    <message>
        <source>The statement balances: the opening balance plus all {count} transactions equals the closing balance.</source>
        <translation>已平衡：期初余额加上全部 {count} 笔交易等于期末余额。</translation>
    </message>
    <message>
        <source>Next Doubtful Transaction</source>
        <translation>下一笔可疑交易</translation>
    </message>
    <message>
        <source>Accept</source>
        <translation>确认</translation>
    </message>
    <message>
        <source>Export Transactions…</source>
        <translation>导出交易…</translation>
    </message>
    <message>
        <source>The balance will be checked when every page has been read.</source>
        <translation>所有页面识别完毕后将核对余额。</translation>
    </message>
    <message>
        <source>No bank or card transactions were found in this document.</source>
        <translation>此文档中没有找到银行或信用卡对账单的交易。</translation>
    </message>
    <message>
        <source>Looking for transactions…</source>
        <translation>正在查找对账单的交易…</translation>
    </message>
    <message>
        <source>Transactions</source>
        <translation>交易明细</translation>
    </message>
    <message>
        <source>Account</source>
        <translation>账号</translation>
    </message>
    <message>
        <source>Currency</source>
        <translation>币种</translation>
    </message>
    <message>
        <source>Opening balance</source>
        <translation>期初余额</translation>
    </message>
    <message>
        <source>Closing balance</source>
        <translation>期末余额</translation>
    </message>
</context>
<context>
    <name>StatementReview</name>
    <message>
        <source>Edit Transaction</source>
        <translation>编辑交易</translation>
    </message>
    <message>
        <source>That is not a date; type one such as 2026-03-31.</source>
        <translation>这不是日期；请按 2026-03-31 的样式输入。</translation>
    </message>
    <message>
        <source>That is not a currency; type a code such as EUR.</source>
        <translation>这不是货币；请输入 EUR 之类的代码。</translation>
    </message>
    <message>
        <source>That is not an amount; type one such as -12.50.</source>
        <translation>这不是金额；请按 -12.50 的样式输入。</translation>
    </message>
</context>
<context>
    <name>StatusBar</name>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Reading progress</source>
        <translation>识别进度</translation>
    </message>
    <message>
        <source>Resume Reading</source>
        <translation>继续识别</translation>
    </message>
    <message>
        <source>This page: existing PDF text</source>
        <translation>本页：已有的 PDF 文字</translation>
    </message>
    <message>
        <source>This page: read with the formula reader</source>
        <translation>本页：用公式识别器识别</translation>
    </message>
    <message>
        <source>This page: existing PDF text, and text read from its pictures</source>
        <translation>本页：已有的 PDF 文字，以及从其图片中识别的文字</translation>
    </message>
    <message>
        <source>This page: read from the scan</source>
        <translation>本页：从扫描件识别</translation>
    </message>
    <message>
        <source>Reading {number} of {count}</source>
        <translation>正在识别第 {number} 页，共 {count} 页</translation>
    </message>
</context>
<context>
    <name>StatusPage</name>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
    <message>
        <source>&amp;Try Again</source>
        <translation>重试(&amp;T)</translation>
    </message>
    <message>
        <source>Choose Other &amp;Documents…</source>
        <translation>选择其他文档(&amp;D)…</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Comparing the documents</source>
        <translation>正在比较文档</translation>
    </message>
    <message>
        <source>The documents were not compared</source>
        <translation>文档未能比较</translation>
    </message>
</context>
<context>
    <name>StorageDialog</name>
    <message>
        <source>Stored Documents</source>
        <translation>已存储的文档</translation>
    </message>
    <message>
        <source>Document</source>
        <translation>文档</translation>
    </message>
    <message>
        <source>Pages</source>
        <translation>页面</translation>
    </message>
    <message>
        <source>Checked</source>
        <translation>已校对</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Last used</source>
        <translation>上次使用</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Forget</source>
        <translation>清除</translation>
    </message>
    <message>
        <source>Forget All</source>
        <translation>全部清除</translation>
    </message>
    <message>
        <source>Pagelift stores the text it has read and your corrections, so that a file opens again at once. Forget deletes this stored text, but never the file itself.</source>
        <translation>Pagelift 会保存识别结果和您的更正，以便再次打开文件时立即显示。清除文档不会改动文件本身。</translation>
    </message>
    <message>
        <source>What Pagelift learnt from those corrections is forgotten too.</source>
        <translation>从这些更正中学到的内容也会被清除。</translation>
    </message>
    <message>
        <source>The backup of the damaged storage file is deleted too.</source>
        <translation>为损坏的存储保留的副本也将被删除。</translation>
    </message>
    <message>
        <source>{size} in {folder}</source>
        <translation>{folder} 中共 {size}</translation>
    </message>
    <message>
        <source>Nothing is stored.</source>
        <translation>没有存储任何内容。</translation>
    </message>
    <message>
        <source>Forget the text and corrections of {name}? This cannot be undone.</source>
        <translation>要清除 {name} 的文字和更正吗？此操作无法撤销。</translation>
    </message>
    <message>
        <source>Forget the text and corrections of {count} documents? This cannot be undone.</source>
        <translation>要清除 {count} 个文档的文字和更正吗？此操作无法撤销。</translation>
    </message>
    <message>
        <source>Your companies and all suppliers are forgotten too.</source>
        <translation>您的公司和所有供应商也会被清除。</translation>
    </message>
    <message>
        <source>Pages that were scanned or pasted are deleted too.</source>
        <translation>扫描或粘贴的页面也会被删除。</translation>
    </message>
</context>
<context>
    <name>StyleEditor</name>
    <message>
        <source>Style</source>
        <translation>样式</translation>
    </message>
</context>
<context>
    <name>TablePane</name>
    <message>
        <source>Table shown</source>
        <translation>显示的表格</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Copy Table</source>
        <translation>复制表格</translation>
    </message>
    <message>
        <source>Column Type</source>
        <translation>列类型</translation>
    </message>
    <message>
        <source>Table {number}: {rows} × {columns}</source>
        <translation>表格 {number}：{rows} × {columns}</translation>
    </message>
    <message>
        <source>Sum: {sum}</source>
        <translation>求和：{sum}</translation>
    </message>
    <message>
        <source>Numbers: {count}</source>
        <translation>数字个数：{count}</translation>
    </message>
    <message>
        <source>Unclear values kept as text: {count}</source>
        <translation>含义不明，保留为文本：{count}</translation>
    </message>
</context>
<context>
    <name>TableTool</name>
    <message>
        <source>Merge Cells</source>
        <translation>合并单元格</translation>
    </message>
    <message>
        <source>Split Cells</source>
        <translation>拆分单元格</translation>
    </message>
    <message>
        <source>Delete Table Line</source>
        <translation>删除分隔线</translation>
    </message>
    <message>
        <source>Check Table</source>
        <translation>核对表格</translation>
    </message>
    <message>
        <source>Move Table Line</source>
        <translation>移动分隔线</translation>
    </message>
    <message>
        <source>Add Table Line</source>
        <translation>添加分隔线</translation>
    </message>
    <message>
        <source>Convert to Text</source>
        <translation>转换为文本</translation>
    </message>
    <message>
        <source>The text there has changed; draw the table again.</source>
        <translation>该处的文字已更改；请重新绘制表格。</translation>
    </message>
    <message>
        <source>Draw Table</source>
        <translation>绘制表格</translation>
    </message>
</context>
<context>
    <name>Teacher</name>
    <message>
        <source>Pagelift will remember this for the supplier’s next invoices.</source>
        <translation>Pagelift 会记住这一点，用于该供应商以后的发票。</translation>
    </message>
</context>
<context>
    <name>TextPane</name>
    <message>
        <source>Page text</source>
        <translation>本页的文字</translation>
    </message>
</context>
<context>
    <name>TextTool</name>
    <message>
        <source>Tick Box</source>
        <translation>勾选框</translation>
    </message>
    <message>
        <source>Copied the barcode.</source>
        <translation>已复制条码内容。</translation>
    </message>
</context>
<context>
    <name>Tray</name>
    <message>
        <source>Pagelift is still running. To exit, right-click this icon and choose Quit.</source>
        <translation>Pagelift 仍在运行。如需退出，请右键单击此图标并选择“退出”。</translation>
    </message>
    <message>
        <source>Show a tray &amp;icon, with this shortcut:</source>
        <translation>在托盘中保留图标(&amp;I)，截图快捷键为</translation>
    </message>
    <message>
        <source>No shortcut</source>
        <translation>无快捷键</translation>
    </message>
    <message>
        <source>Screen capture shortcut</source>
        <translation>截图快捷键</translation>
    </message>
    <message>
        <source>&amp;Show Pagelift</source>
        <translation>显示 Pagelift(&amp;S)</translation>
    </message>
    <message>
        <source>The shortcut {keys} is used by another program, or this desktop does not allow it; choose another in Settings, or use the tray icon’s menu.</source>
        <translation>截图快捷键 {keys} 已被其他程序占用，或此桌面不允许程序注册快捷键；请在“设置”中另选一个，或使用托盘图标的菜单。</translation>
    </message>
</context>
<context>
    <name>Typist</name>
    <message>
        <source>Typing</source>
        <translation>输入</translation>
    </message>
</context>
<context>
    <name>ValuesBox</name>
    <message>
        <source>Save amounts and dates as &amp;values that can be summed and sorted</source>
        <translation>金额和日期导出为数值，以便电子表格求和与排序(&amp;V)</translation>
    </message>
</context>
<context>
    <name>Verdict</name>
    <message>
        <source>Check</source>
        <translation>核对</translation>
    </message>
    <message>
        <source>The rows or columns of this table may be wrong.</source>
        <translation>此表格的行或列可能有误。</translation>
    </message>
    <message>
        <source>Does not add up at {cells}.</source>
        <translation>{cells} 处对不上账。</translation>
    </message>
    <message>
        <source>It would add up with {text}.</source>
        <translation>若为 {text} 则能对上。</translation>
    </message>
    <message>
        <source>Formatted differently from the rest of the column: {cells}.</source>
        <translation>写法与同列其他单元格不同：{cells}。</translation>
    </message>
    <message>
        <source>This table adds up: its totals confirm the {count} ticked numbers. Unticked numbers, labels and other pages are not checked.</source>
        <translation>本表内核对无误：表格自身的合计确认了 {count} 个打勾的数字。未打勾的数字、标签和其他页面未经核对。</translation>
    </message>
</context>
<context>
    <name>WarningBanner</name>
    <message>
        <source>Dismiss</source>
        <translation>知道了</translation>
    </message>
    <message>
        <source>Show All {count}</source>
        <translation>显示全部 {count} 条</translation>
    </message>
    <message>
        <source>Problems</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>These need attention:</source>
        <translation>以下事项需要注意：</translation>
    </message>
</context>
<context>
    <name>WelcomeView</name>
    <message>
        <source>Drop a scan here</source>
        <translation>将扫描件拖到此处</translation>
    </message>
    <message>
        <source>A PDF, a photo, a screenshot or a whole folder</source>
        <translation>PDF、照片、截图或整个文件夹</translation>
    </message>
    <message>
        <source>Everything is read on this computer. Nothing is uploaded.</source>
        <translation>全部在这台电脑上识别，不上传任何内容。</translation>
    </message>
    <message>
        <source>Search all documents</source>
        <translation>搜索所有文档</translation>
    </message>
</context>
<context>
    <name>WordEditor</name>
    <message>
        <source>Text to correct</source>
        <translation>要更正的文字</translation>
    </message>
    <message>
        <source>Add to Word List</source>
        <translation>加入词表</translation>
    </message>
    <message>
        <source>Suggestions (↑ ↓)</source>
        <translation>候选 (↑ ↓)</translation>
    </message>
    <message>
        <source>Applies to the same doubtful word throughout this document (Ctrl+Enter)</source>
        <translation>用于本文档中所有相同的存疑词（Ctrl+Enter）</translation>
    </message>
    <message>
        <source>Accept it here and in every document from now on (Shift+Enter)</source>
        <translation>在此处及今后的所有文档中接受该词（Shift+Enter）</translation>
    </message>
    <message>
        <source>Correct Everywhere</source>
        <translation>全部更正</translation>
    </message>
    <message>
        <source>Accept Everywhere</source>
        <translation>全部接受</translation>
    </message>
</context>
<context>
    <name>WordListDialog</name>
    <message>
        <source>Word List</source>
        <translation>词表</translation>
    </message>
    <message>
        <source>Enter names and terms, one on each line. In documents read from now on, they count as correctly spelled.</source>
        <translation>人名和术语，每行一个。今后识别的内容中，这些词都视为拼写正确。</translation>
    </message>
</context>
<context>
    <name>_Caption</name>
    <message>
        <source>Page {number} of {count}</source>
        <translation>第 {number} 页，共 {count} 页</translation>
    </message>
</context>
<context>
    <name>_Entries</name>
    <message>
        <source>Date</source>
        <translation>日期</translation>
    </message>
    <message>
        <source>Description</source>
        <translation>摘要</translation>
    </message>
    <message>
        <source>Amount</source>
        <translation>金额</translation>
    </message>
    <message>
        <source>Balance</source>
        <translation>余额</translation>
    </message>
    <message>
        <source>Check it against the scan.</source>
        <translation>请对照扫描件核对。</translation>
    </message>
</context>
<context>
    <name>_PdfSize</name>
    <message>
        <source>Calculating the size… {share:.0%}</source>
        <translation>正在计算大小… {share:.0%}</translation>
    </message>
    <message>
        <source>Size: {size}</source>
        <translation>大小：{size}</translation>
    </message>
</context>
</TS>
